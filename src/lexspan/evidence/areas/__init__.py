"""The 32 bundled areas of law: their descriptions, their tagger and cues, and the alarms."""
