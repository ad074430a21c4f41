"""Call state and verdicts: what the caller has settled so far, and what the system should do next."""

from sayagain.dialogue.acts import prompt_of
from sayagain.dialogue.error_model import ErrorModel
from sayagain.dialogue.manager import Dialogue
from sayagain.dialogue.memory import NEW_CALL, Memory
from sayagain.dialogue.model import DialogueModel

__all__ = ["NEW_CALL", "Dialogue", "DialogueModel", "ErrorModel", "Memory", "prompt_of"]
