"""The floor for any Streamlit page: a text box, a NumPy scan of GloVe, a table and a plot."""

import json
import os
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st


@st.cache_resource
def glove():
    folder = Path(os.environ["WORDSCOPE_HOME"], "models", "glove")
    words = json.loads((folder / "words.json").read_bytes())
    vectors = np.fromfile(folder / "vectors.f32", "<f4").reshape(len(words), -1)
    return (
        words,
        {word: at for at, word in enumerate(words)},
        vectors / np.linalg.norm(vectors, axis=1)[:, None],
    )


words, index, unit = glove()
scores = unit @ unit[index[st.text_input("Word", "banana")]]
best = np.argpartition(-scores, 20)[:20]
best = best[np.argsort(-scores[best])]
names = [words[at] for at in best]
st.dataframe({"word": names, "similarity": scores[best]})
st.plotly_chart(
    go.Figure(go.Scatter(x=unit[best, 0], y=unit[best, 1], text=names, mode="markers+text"))
)
