"""The option of the commands that read labels."""

from sayagain.commands.inputs import INPUT_FILE
from sayagain.commands.options import option

labels_option = option(
    "--labels",
    "label_files",
    multiple=True,
    type=INPUT_FILE,
    help="Labels to join to the turns by call and turn: JSON Lines or CSV. May be repeated.",
)
