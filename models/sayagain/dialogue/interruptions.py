"""Turns that are about the call rather than the request: "Hold on", "Pardon?", "I don't know", "Agent", "Goodbye"."""

from sayagain.decision import MEANT, NextAct, Reason
from sayagain.dialogue.reply import Reply
from sayagain.dialogue.verdicts import CLEAR_SPEECH, Finding
from sayagain.scored import ScoredTurn

# These end the call, so they must be clear, in their wording and in their sound.
_CLEARLY = 0.8


def leaving(scored: ScoredTurn) -> Finding | None:
    """The finding if the caller asks for a person, or says goodbye."""
    replies = scored.gist.replies
    if (replies.person < _CLEARLY and replies.goodbye < _CLEARLY) or scored.clarity < CLEAR_SPEECH:
        return None
    if replies.person >= _CLEARLY:
        return Finding("accept", "asked_for_person", replies.person, {"act": "handover"})
    return Finding("accept", "said_goodbye", replies.goodbye, {"act": "end"})


def pausing(reply: Reply, scored: ScoredTurn) -> Finding | None:
    """The finding if the turn gives no answer, but asks for time or a repeat, or says that the caller is unsure."""
    replies = scored.gist.replies
    chance = 0.0 if reply.meant else max(replies.wait, replies.repeat, replies.unsure)
    if chance < MEANT or reply.doubted or max(reply.yes, reply.no) >= chance:
        return None
    reason: Reason = (
        "caller_waits" if chance == replies.wait else "asked_to_repeat" if chance == replies.repeat else "caller_unsure"
    )
    advice: NextAct | None = (
        {"act": "wait"} if chance == replies.wait else {"act": "repeat"} if chance == replies.repeat else None
    )
    return Finding("reprompt", reason, 0.0, advice)
