import io

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.parts import expect_count
from tools import driving


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_photo_is_turned_upright_and_searched_and_a_tiff_is_explained(page):
    image = Image.new("L", (700, 300), 200)
    pen = ImageDraw.Draw(image)
    for left in (50, 250, 450):
        pen.ellipse((left, 40, left + 90, 130), outline=40, width=3)
        pen.line([(left + 15, 70), (left + 75, 70), (left + 40, 115)], 40, 3)
    exif = Image.Exif()
    exif[0x0112] = 6  # turn a quarter clockwise to display
    driving.open_drawing(page, "photo.jpg", saved(image.rotate(90, expand=True), "JPEG", exif=exif))
    driving.drag_box(page, (242, 32, 348, 138))
    expect_count(page, 3)

    driving.drop(page, "scan.tif", saved(image, "TIFF"))
    expect(page.get_by_text("A browser cannot read TIFF")).to_be_visible()
