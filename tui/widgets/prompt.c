#include "tui/widgets/prompt.h"

#include <bsd/string.h>
#include <stdlib.h>
#include <wctype.h>

#include "common/base/alloc.h"
#include "tui/text/printable.h"

void prompt_open(struct prompt *prompt, const struct prompt_ops *ops, const char *text)
{
	*prompt = (struct prompt){ .ops = ops };
	strlcpy(prompt->text, text, sizeof(prompt->text));
}

static void append(struct prompt *prompt, wchar_t character)
{
	char bytes[MB_LEN_MAX + 1] = "";
	mbstate_t state = { 0 };
	const size_t size = wcrtomb(bytes, character, &state);

	if (size != (size_t)-1 && strlen(prompt->text) + size < sizeof(prompt->text))
		strlcat(prompt->text, bytes, sizeof(prompt->text));
}

static void erase_character(char *text)
{
	size_t length = strlen(text);

	while (length > 0 && ((unsigned char)text[--length] & 0xc0) == 0x80 && printable_utf8())
		continue;
	text[length] = '\0';
}

static void erase_word(char *text)
{
	size_t length = strlen(text);

	while (length > 0 && strchr(" /:", text[length - 1]) != NULL)
		length--;
	while (length > 0 && strchr(" /:", text[length - 1]) == NULL)
		length--;
	text[length] = '\0';
}

void prompt_settle(struct prompt *prompt, void *context)
{
	if (prompt->ops != NULL && prompt->ops->change != NULL && prompt->changed)
		prompt->changed = !prompt->ops->change(context, prompt->text);
}

/* The prompt is closed first, so that what follows may open another. */
static void finish(struct prompt *prompt, void *context, bool accepted)
{
	const struct prompt_ops *ops = prompt->ops;
	char *text = xstrdup(prompt->text);

	prompt->ops = NULL;
	if (accepted && ops->accept != NULL)
		ops->accept(context, text);
	if (!accepted && ops->abandon != NULL)
		ops->abandon(context);
	free(text);
}

static bool edit(struct prompt *prompt, int key)
{
	if (key == PRESS_BACKSPACE)
		erase_character(prompt->text);
	else if (key == CONTROL('U'))
		prompt->text[0] = '\0';
	else if (key == CONTROL('W'))
		erase_word(prompt->text);
	else if (key < PRESS_UP && iswprint((wint_t)key))
		append(prompt, (wchar_t)key);
	else
		return false;
	prompt->changed = true;
	return true;
}

bool prompt_press(struct prompt *prompt, void *context, int key)
{
	if (prompt->ops->asks_yes)
		finish(prompt, context, key == 'y');
	else if (key == PRESS_ENTER || key == PRESS_ESCAPE)
		finish(prompt, context, key == PRESS_ENTER);
	else
		return edit(prompt, key);
	return true;
}

void prompt_draw(const struct prompt *prompt, struct pen pen)
{
	pen_write(&pen, STYLE_STRONG, prompt->ops->label);
	if (prompt->ops->asks_yes)
		pen_write_last(&pen, STYLE_WARNING, "? y/n ");
	else if (prompt->echo != NULL && pen_room(&pen) > 2 * pen_text_width(prompt->echo))
		pen_write_last(&pen, STYLE_FAINT, prompt->echo);
	if (pen_room(&pen) > 1)
		pen_write_raw(&pen, STYLE_PLAIN, prompt->text, pen_room(&pen) - 1, CUT_START);
	if (!prompt->ops->asks_yes)
		pen_space(&pen, STYLE_BANNER, 1);
}
