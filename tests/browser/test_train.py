from playwright.sync_api import expect

from embeddings.data import gensim_file


def test_two_trained_models_their_replay_stability_and_noise(visitor):
    visitor.open("train?text=Countries+(synthetic)&method=cbow&seed=4").train()
    ended, first = visitor.labels(), visitor.params["model"]
    visitor.page.get_by_role("slider", name="Progress of training").fill("0")
    assert "Epoch 0" in visitor.settle().text
    assert visitor.labels() != ended
    assert "12 of 12" in visitor.click("Geometry →").text
    visitor.go(f"models?model={first}").click("Use them again →")
    assert (visitor.field("Seed").input_value(), visitor.params["method"]) == ("4", "cbow")

    visitor.open("train?method=svd").train()
    visitor.click("Neighbours →").click("Retrain and count")
    assert "come back in a typical run" in visitor.text
    visitor.go(f"compare?model={visitor.params['model']}&other={first}").click(
        "How much of this is noise?"
    )
    assert "are the same with the texts mixed" in visitor.text


def test_typed_settings_are_kept_and_never_replaced(visitor):
    visitor.open("train?model=starter").type("Window", "9").click("GloVe")
    assert visitor.field("Window").input_value() == "9"
    start = visitor.page.get_by_test_id("stBaseButton-primary")
    visitor.type("Dimensions", "5000")
    assert "not a number from 2 to 1,000" in visitor.text
    assert not start.count()
    assert "different words get vectors" in visitor.text
    visitor.click("Use the suggestions")
    assert visitor.field("Window").input_value() == "10"
    assert start.count() == 1


def test_train_pressed_while_the_text_is_read_again_still_trains(visitor):
    visitor.open("train?model=starter&method=svd").click("Settings")
    visitor.field("Words to ignore").fill("sydney")
    visitor.page.get_by_role("heading", name="Train").click()
    visitor.train().page.get_by_text("is ready").wait_for()
    visitor.click("Neighbours →").type("Word or expression", "sydney")
    assert "does not know" in visitor.text


def test_on_a_phone_the_button_is_in_sight_and_the_preview_comes_last(phone):
    page = phone.open("train?model=starter").page
    expect(page.get_by_test_id("stBaseButton-primary")).to_be_in_viewport(ratio=1)
    last_control = page.get_by_label("Words to watch", exact=True).bounding_box()
    assert last_control["y"] < page.get_by_text("different words get vectors").bounding_box()["y"]


def test_the_last_result_gives_way_to_a_new_text(visitor):
    news = gensim_file("lee_background.cor").read_bytes()
    visitor.open("train?epochs=1").upload(("first.txt", news[:50_000])).train()
    assert "is ready" in visitor.text
    assert "is ready" not in visitor.upload(("second.txt", news[:60_000])).text
    expect(visitor.page.get_by_role("button", name="Remove second.txt")).to_be_in_viewport()
    assert "is ready" in visitor.train().text
    assert "is ready" not in visitor.go(f"train?model={visitor.params['model']}&text=News").text
