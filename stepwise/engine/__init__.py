"""The methods. Each records its steps and never prints or formats."""
