"""Files to sentences of tokens: documents, then lines and sentences, then words, then a corpus."""
