"""The 32 bundled areas of law: their descriptions, their cues, and the heads that weigh both."""
