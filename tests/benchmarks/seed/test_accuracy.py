import unittest

from seed.accuracy import Edge, in_english, score


def click(widget, target, *, text="", row=False, source="a"):
    return Edge(source, "click", widget, text, row, target)


class ScoreTest(unittest.TestCase):
    def test_only_exercised_widgets_count_for_precision(self):
        right, wrong, untouched = click("ok", "b"), click("no", "b"), click("other", "b")
        result = score({right, wrong, untouched}, set(), {click("ok", "b"), click("no", "a"), click("new", "c")})
        self.assertEqual((result.right, result.wrong), ({right}, {wrong}))
        self.assertEqual((result.found, result.missed), ({click("ok", "b")}, {click("new", "c")}))

    def test_rows_are_one_widget_and_do_not_claim_a_known_button_inside_them(self):
        seen = {click("", "b", text=text, row=True) for text in "xyz"} | {click("star", "b", row=True)}
        result = score({click("list", "b", row=True)}, {click("star", "")}, seen)
        self.assertEqual((len(result.found), result.missed), (1, {click("star", "b", row=True)}))

    def test_a_translated_widget_counts_once_and_only_on_its_own_page(self):
        widget = {"text": "Open", "translations": ["Ouvrir", "Abrir"]}
        seed = {"pages": [{"id": "a", "events": [{"event": "click", "widget": widget}]}], "transitions": []}
        others = {click("", "b", text="fermer"), click("", "b", text="abrir", source="c")}
        seen = {click("", "b", text=text) for text in ("open", "ouvrir", "abrir")}
        self.assertEqual(in_english(seen | others, seed), {click("", "b", text="open")} | others)

    def test_a_menus_items_go_by_their_titles(self):
        seen = {click("", "b", text=text, row=True, source="menu:a") for text in ("open", "share")}
        result = score({click("open_item", "b", text="open", source="menu:a")}, set(), seen)
        self.assertEqual([edge.text for edge in result.found], ["open"])
        self.assertEqual([edge.text for edge in result.missed], ["share"])
