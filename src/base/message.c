#include "base/message.h"

#include "base/text.h"

#include <string.h>

/* The length of the conversion, such as %.1f, that starts at a percent sign. */
static size_t conversion_length(const char *percent) {
    size_t length = 1 + strspn(percent + 1, "+- #.*0123456789lz");
    return length + (percent[length] != '\0');
}

/* The last part stays a PART_END, so that a message that has overflowed can still be read. */
static void add_part(Message *message, MessagePart part) {
    if (message->count < MAX_MESSAGE_PARTS - 1) {
        message->parts[message->count++] = part;
    }
}

static PRINTF_LIKE(3, 4) void add_text(Message *message, PartKind kind, const char *format, ...) {
    size_t room = sizeof message->texts - message->used;
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_format_list(message->texts + message->used, room, format, arguments);
    va_end(arguments);
    add_part(message, (MessagePart){kind, (uint32_t)message->used, NULL});
    message->used += MIN(strlen(text) + 1, room - 1);
}

static void add_parts(Message *message, const Message *inner) {
    for (const MessagePart *part = inner->parts; part < inner->parts + inner->count; part++) {
        if (part->kind == PART_TEXT || part->kind == PART_DECIMAL) {
            add_text(message, part->kind, "%s", inner->texts + part->text);
        } else {
            add_part(message, *part);
        }
    }
}

/* Takes the next argument, of the type that the conversion at `percent` asks for. */
static void add_argument(Message *message, const char *percent, va_list *arguments) {
    char format[32];
    text_format(format, sizeof format, "%.*s", (int)conversion_length(percent), percent);
    if (strncmp(format, "%.*", 3) == 0) {
        text_format(format, sizeof format, "%%.%d%c", va_arg(*arguments, int), percent[3]);
    }
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in their types
    if (strchr(format, 'p')) {
        add_parts(message, va_arg(*arguments, const Message *));
        add_part(message, (MessagePart){.kind = PART_END});
    } else if (strchr(format, 's')) {
        add_text(message, PART_TEXT, format, va_arg(*arguments, const char *));
    } else if (strpbrk(format, "fg")) {
        add_text(message, PART_DECIMAL, format, va_arg(*arguments, double));
    } else if (strstr(format, "ll")) {
        add_text(message, PART_TEXT, format, va_arg(*arguments, long long));
    } else if (strchr(format, 'l')) {
        add_text(message, PART_TEXT, format, va_arg(*arguments, long));
    } else if (strchr(format, 'z')) {
        add_text(message, PART_TEXT, format, va_arg(*arguments, size_t));
    } else {
        add_text(message, PART_TEXT, format, va_arg(*arguments, int));
    }
    // NOLINTEND(bugprone-branch-clone)
}

Message *message_append_list(Message *message, const char *id, va_list arguments) {
    va_list rest;
    va_copy(rest, arguments);
    add_part(message, (MessagePart){.kind = PART_ID, .id = id});
    for (const char *at = id; (at = strchr(at, '%')); at += conversion_length(at)) {
        if (at[1] != '%') {
            add_argument(message, at, &rest);
        }
    }
    va_end(rest);
    return message;
}

Message *message_append(Message *message, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    message_append_list(message, id, arguments);
    va_end(arguments);
    return message;
}

void message_locate(Message *message, const char *file, Location location) {
    Message located = {.location = location};
    if (location.line > 0) {
        message_append(&located, LOCATION_ID, file, location.line);
    } else {
        message_append(&located, "%s: ", file);
    }
    if (location.column > 0) {
        message_append(&located, "column %d: ", location.column);
    }
    located.location_parts = located.count;
    add_parts(&located, message);
    *message = located;
}

Location message_take_location(Message *message) {
    Location location = message->location;
    message->count -= message->location_parts;
    memmove(message->parts, message->parts + message->location_parts,
            (message->count + 1) * sizeof *message->parts);
    message->location = (Location){0};
    message->location_parts = 0;
    return location;
}

const char *message_part_text(const Message *message, size_t part) {
    const MessagePart *self = &message->parts[part];
    return self->kind == PART_ID    ? self->id
           : self->kind == PART_END ? ""
                                    : message->texts + self->text;
}

typedef struct Printer {
    const Message *message;
    size_t next;
    Translator *translate;
    char *out;
} Printer;

static const MessagePart *next_part(Printer *printer) {
    const MessagePart *part = &printer->message->parts[printer->next];
    printer->next += printer->next < printer->message->count;
    return part;
}

/* Returns where the text has gone. */
static char *put(Printer *printer, const char *text, size_t length) {
    size_t used = strlen(printer->out);
    return text_format(printer->out + used, MESSAGE_SIZE - used, "%.*s", (int)length, text);
}

static void print_argument(Printer *printer) {
    const MessagePart *part = next_part(printer);
    const char *text = printer->message->texts + part->text;
    char *point = strchr(put(printer, text, part->kind == PART_END ? 0 : strlen(text)), '.');
    if (point && part->kind == PART_DECIMAL && printer->translate) {
        *point = *printer->translate(".");
    }
}

static void print_parts(Printer *printer) {
    for (const MessagePart *part; (part = next_part(printer))->kind == PART_ID;) {
        const char *at = printer->translate ? printer->translate(part->id) : part->id;
        for (size_t length; *at; at += length) {
            length = *at == '%' ? conversion_length(at) : strcspn(at, "%");
            if (*at != '%' || at[1] == '%') {
                put(printer, at, *at == '%' ? 1 : length);
            } else if (at[1] == 'p') {
                print_parts(printer);
            } else {
                print_argument(printer);
            }
        }
    }
}

char *message_print(const Message *message, Translator *translate, char out[MESSAGE_SIZE]) {
    out[0] = '\0';
    print_parts(&(Printer){message, 0, translate, out});
    return out;
}
