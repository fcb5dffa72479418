"""The Why? button. It suits any card that shows a check's working, since it explains the message that it is on."""

from cogs.shared.controls import Control

WHY = Control("why")
WHY_BUTTON = WHY.button("Why?")
