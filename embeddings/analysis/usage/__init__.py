"""The text behind a trained model: where and how its words are used."""
