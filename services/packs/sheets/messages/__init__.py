"""The wording of every problem and warning. No advice may lead to a wrong answer."""
