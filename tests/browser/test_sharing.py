"""Share, with a share sheet and without one."""

from playwright.sync_api import expect

from tests.scripts import wizard_rounds

NAMES = ["Zoë 🧙‍♀️", "محمد", "山田太郎", "<b>Bob</b>"]
SHARE_SHEET = """
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({files: [file], ...rest}) => {
  shared.push({...rest, type: file.type, width: (await createImageBitmap(file)).width});
};
"""
COLOURS_IN = """(image) => {
  const {naturalWidth: width, naturalHeight: height} = image;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return new Set(new Uint32Array(canvas.getImageData(0, 0, width, height).data.buffer)).size;
}"""


def finished(phone):
    phone.start(NAMES)
    phone.load_rounds(wizard_rounds(4, 15))
    phone.wait_for_result()
    return phone.page.locator(".verdict h2").inner_text()


def test_over_plain_http_the_picture_is_shown_and_the_text_copied(phone, check):
    headline = finished(phone)
    phone.double_tap(phone.button("Share"))
    picture = phone.page.get_by_role("img", name="Result picture")
    phone.expect_text("The text is copied")
    assert picture.evaluate("(image) => image.naturalWidth") >= 1080
    assert picture.evaluate(COLOURS_IN) > 500
    text = phone.page.get_by_label("The result as text").input_value()
    assert text.startswith(headline)
    assert all(name in text for name in NAMES)
    check(phone, "sharing", german=False)
    with phone.page.expect_download() as download:
        phone.tap(phone.page.get_by_text("Save picture"))
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    phone.press("Done")
    expect(picture).to_be_hidden()


def test_a_share_sheet_gets_the_picture_and_the_text_and_nothing_else(phone):
    phone.context.add_init_script(SHARE_SHEET)
    headline = finished(phone)
    phone.press("Share")
    shared = phone.page.wait_for_function("() => shared[0]").json_value()
    assert shared.pop("text").startswith(headline)
    assert shared == {"type": "image/png", "width": 1080}
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
