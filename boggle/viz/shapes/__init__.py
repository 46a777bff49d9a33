"""Pictures as plain shapes: where each goes, and how matplotlib paints it."""
