from embeddings.analysis.maps import selection


def test_a_word_in_two_groups_is_named_after_both(glove):
    chosen = selection.listed(glove, {"Orange": "Fruit", "orange": "Colours", "red": "Colours"})
    assert chosen.group_of(glove) == {"orange": "Fruit & Colours", "red": "Colours"}
    assert "tea & coffee" in selection.around(glove, ["tea", "coffee"], 20).groups


def test_part_of_a_list_keeps_its_groups_and_numbers(glove):
    groups = {"Tea": "drink", "cat": "pet", "dog": "pet", "qqzx": "pet"}
    chosen = selection.listed(glove, groups, {"size": {"Tea": 1.0, "cat": 2.0, "qqzx": 3.0}})
    part = selection.only(glove, chosen, ["dog", "tea"])
    assert part.group_of(glove) == {"tea": "drink", "dog": "pet"}
    assert part.numbers == {"size": {"tea": 1.0}}
