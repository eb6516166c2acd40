"""Help that opens with examples, and lists options in groups."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class Option(click.Option):
    group = "Other"


def group(title: str, *options: tuple[str, dict[str, Any]]) -> Callable[[F], F]:
    """A decorator that adds options under one heading."""

    def decorate(function: F) -> F:
        for names, settings in reversed(options):
            click.option(*names.split(), cls=Option, **settings)(function)
            function.__click_params__[-1].group = title  # type: ignore[attr-defined]
        return function

    return decorate


def option(names: str, metavar: str, help: str, **settings: Any) -> tuple[str, dict[str, Any]]:
    """With no metavar it is a switch, and with a|b it is a choice."""
    if not metavar:
        return names, {"is_flag": True, "help": help, **settings}
    if "|" in metavar:
        settings["type"] = click.Choice(metavar.split("|"), case_sensitive=False)
        if len(metavar) > 20:
            metavar, help = "NAME", f"{metavar.replace('|', ', ')}. {help}"
    elif metavar == "N":
        settings["type"] = int
    return names, {"metavar": metavar, "help": help, **settings}


class Command(click.Command):
    """Its docstring is a summary, a blank line and then examples."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        summary, _, examples = inspect.cleandoc(self.help or "").partition("\n\n")
        formatter.write_text(summary)
        with formatter.section("Examples"):
            formatter.write("".join(f"  {line}\n" for line in examples.splitlines()))
        formatter.write_paragraph()
        self.format_usage(ctx, formatter)
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.params:
            if isinstance(parameter, Option) and (record := parameter.get_help_record(ctx)):
                groups.setdefault(parameter.group, []).append(record)
        for title, records in groups.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(22), text) for name, text in records], col_max=22)
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)
        self.format_epilog(ctx, formatter)


class Group(Command, click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, {"hclust": "hierarchical"}.get(cmd_name, cmd_name))
