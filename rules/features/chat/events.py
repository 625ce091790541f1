"""What the chat box writes in the log."""

from pydantic import Field

from rules.events import Event
from rules.features.chat.inline_rolls import InlineRoll, with_each_replaced
from rules.features.chat.speakers import Speaker
from rules.model import is_empty, is_none
from rules.notation import RolledTerm


class Said(Event, name="chat"):
    """A line of chat, in its present words. `to` names the listener of a whisper."""

    topic = "chat"
    template = "campaigns/events/chat.html"

    text: str
    to: str | None = None
    emote: bool = False
    speaker: Speaker | None = Field(None, exclude_if=is_none)
    called: list[str] = Field([], exclude_if=is_empty, description="The seats that it calls with `@name`.")
    rolls: list[InlineRoll] = Field([], exclude_if=is_empty)
    changes: list[int] = Field(
        [], exclude_if=is_empty, description="The `seq` of each edit, or its deletion."
    )
    deleted: bool = Field(False, exclude_if=is_empty)

    def sentence(self, writer: str) -> str:
        """Its `line`."""
        name = self.speaker.name if self.speaker else writer
        text = with_each_replaced(self.text, [f"[{roll.formula} = {roll.total}]" for roll in self.rolls])
        if self.deleted:
            text = f"(deleted) {text}".strip()
        if self.to:
            return f"{name} whispers to {self.to}: {text}"
        return f"{name} {text}" if self.emote else f"{name}: {text}"


class LineChanged(Event, name="chat.changed"):
    """The line of chat whose `seq` is `changed` was edited or deleted. `said` is that line as it is now."""

    topic = "edit"
    template = "campaigns/events/chat_changed.html"

    changed: int
    said: Said


class Rolled(Event, name="roll"):
    """A loose roll in dice notation."""

    topic = "roll"
    template = "campaigns/events/roll.html"

    formula: str
    label: str
    terms: list[RolledTerm]
    total: int
