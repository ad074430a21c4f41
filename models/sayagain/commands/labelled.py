"""What the commands that read labels share."""

from sayagain.commands.inputs import INPUT_FILE
from sayagain.commands.options import option

labels_option = option(
    "--labels",
    "label_files",
    multiple=True,
    type=INPUT_FILE,
    help="Labels to join to the turns by call and turn: JSON Lines or CSV. May be repeated.",
)
json_option = option("--json", "as_json", is_flag=True, help="Print one JSON object in place of the tables.")


def doubtful_remarks(count: int) -> list[str]:
    """What to say of the turns that `review` picked for looking wrong, if there are any."""
    return [f"Turns left out because `review` picked them as doubtful, not at random: {count:,}."] if count else []
