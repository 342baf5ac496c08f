import embeddings
from embeddings.analysis import comparison, noise
from embeddings.analysis.noise import Cause
from embeddings.data import gensim_file
from embeddings.text import samples


def judged(first, second):
    words = comparison.shared_words(first, second)
    control = noise.control(first, second, words)
    return control.cause(comparison.overlap(first, second, words)), control.settings


def test_two_windows_on_one_text_are_not_noise(news):
    narrow, wide = (embeddings.train(news, "svd", window=window) for window in (1, 15))
    assert judged(narrow, wide) == (Cause.SETTINGS, {"window": (1, 15)})


def test_two_seeds_on_one_text_are_noise(news):
    first, second = (embeddings.train(news, "cbow", epochs=10, seed=seed) for seed in (1, 2))
    assert judged(first, second) == (Cause.NOISE, {})


def test_two_different_texts_differ_by_more_than_chance(trained):
    wikipedia = embeddings.train([samples.sample("Wikipedia")], "svd")
    assert judged(trained["svd"], wikipedia)[0] == Cause.TEXTS


def test_two_halves_of_one_text_dealt_at_random_do_not(news):
    sentences = range(len(news.offsets) - 1)
    halves = [news.select(list(sentences[start::2])) for start in (0, 1)]
    same = [embeddings.train(half, "svd") for half in halves]
    assert judged(*same)[0] == Cause.NOISE
    assert judged(same[0], embeddings.train(halves[1], "svd", window=1))[0] == Cause.NOT_THE_TEXTS


def test_one_text_read_in_two_ways_is_not_called_two_texts(trained):
    bare = embeddings.train([gensim_file("lee_background.cor")], "svd", stop_words=False)
    cause, settings = judged(trained["svd"], bare)
    assert (cause, settings["stop_words"]) == (Cause.READING, (True, False))
