"""The least that discord.py can cost: a fixed answer, with no game, no intents and nothing kept."""

import os

import discord


class FloorBot(discord.Client):
    """Answers everything with the same three buttons."""

    async def setup_hook(self) -> None:
        self.embed = discord.Embed(title="Room 1", description="Three doors. One of them leads on.")
        self.doors = discord.ui.View(timeout=None)
        for colour in ("Red", "Green", "Blue"):
            self.doors.add_item(discord.ui.Button(label=f"{colour} door", custom_id=colour))
        self.doors.stop()  # discord.py sends a finished View, but does not store it

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(embed=self.embed, view=self.doors)
        else:
            await interaction.response.send_message(embed=self.embed, view=self.doors)


if __name__ == "__main__":
    FloorBot(intents=discord.Intents.none()).run(os.environ["DISCORD_TOKEN"])
