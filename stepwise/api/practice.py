"""`stepwise.practice`."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any, Unpack

from stepwise.api import options
from stepwise.api.working import Working
from stepwise.core import limits
from stepwise.document.blocks import Block, Code, Document, say
from stepwise.study.practice.paper import SetQuestion
from stepwise.study.practice.problem import Dice, Level, Task, Topic

if TYPE_CHECKING:
    from stepwise.study.quiz import Sitting

_TITLES = {"kmeans": "k-means", "hierarchical": "hierarchical clustering", "pca": "PCA"}


@options.command
def practice(
    topic: Topic,
    *,
    level: Level | None = None,
    seed: int | None = None,
    count: int | None = None,
    solution: bool = False,
    **display: Unpack[options.Display],
) -> Practice:
    """Set a fresh question, or a paper of them. The options are the command's."""
    options.choice("topic", topic, Topic)
    seed = options.whole("seed", seed, 0, limits.SEED)
    first = int.from_bytes(os.urandom(4)) % 100_000 if seed is None else seed
    size = options.whole("count", count, 1, limits.QUESTIONS) or 1
    seeds = [(first + offset) % (limits.SEED + 1) for offset in range(size)]
    level = options.choice("level", level, Level) or "exam"
    return Practice(topic, level, seeds, solution, display)


class Practice(Working):
    method = "practice"
    keys = ("seed", "command", "questions")

    def __init__(
        self, topic: Topic, level: Level, seeds: list[int], solution: bool, display: options.Display
    ) -> None:
        super().__init__(None, None, display)
        self.topic, self.level, self.seed, self.solution = topic, level, seeds[0], solution
        draw = import_module(f"stepwise.study.practice.{topic}").problem
        self._questions = [SetQuestion(draw(Dice(seed), level), seed, self._work) for seed in seeds]

    def _work(self, task: Task) -> Working:
        function = getattr(import_module(f"stepwise.api.{self.topic}"), self.topic)
        working: Working = function(task.data, **task.options, **self.display)
        return working

    def _arguments(self, task: Task) -> list[str]:
        return [self.topic, *task.arguments()]

    def narrate(self) -> Document:
        numbered = list(enumerate(self._questions, 1))
        blocks: list[Block] = [b for number, each in numbered for b in each.statement(number)]
        if self.solution:
            for number, question in numbered:
                commands = [_line(self._arguments(task)) for task in question.problem.tasks]
                blocks += question.solution(number, commands)
        else:
            again = ["practice", self.topic, "--level", self.level, "--seed", str(self.seed)]
            again += ["--count", str(len(numbered))] * (len(numbered) > 1)
            blocks += [say("For the model answer:"), Code(_line([*again, "--solution"]), "sh")]
        return Document(f"Practice in {_TITLES[self.topic]} ({self.level} level)", blocks)

    def sittings(self) -> list[Sitting]:
        return [s for number, each in enumerate(self._questions, 1) for s in each.sittings(number)]

    def settings(self) -> dict[str, object]:
        return {"topic": self.topic, "level": self.level, "seed": self.seed}

    @property
    def command(self) -> list[str]:
        """The arguments that work the first question."""
        return self._arguments(self._questions[0].problem.tasks[0])

    @property
    def questions(self) -> list[dict[str, Any]]:
        return [self._record(question) for question in self._questions]

    def _record(self, question: SetQuestion) -> dict[str, Any]:
        problem, parts = question.problem, []
        for part in problem.parts:
            entry: dict[str, Any] = {"text": part.text, "marks": part.marks}
            if part.names:
                entry["command"] = self._arguments(problem.tasks[part.task])
            if self.solution:
                entry |= (
                    {"answers": question.answers(part)} if part.names else {"points": part.points}
                )
            parts.append(entry)
        command = self._arguments(problem.tasks[0])
        record = {"seed": question.seed, "story": problem.story, "command": command, "parts": parts}
        return record | ({"lesson": problem.lesson} if self.solution else {})


def _line(arguments: list[str]) -> str:
    """Double quotes suit every shell, and these arguments hold nothing that they would expand."""
    return " ".join(["stepwise", *(f'"{word}"' if " " in word else word for word in arguments)])
