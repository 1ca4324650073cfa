#include "base/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static size_t write_place(const yure_checker *check, const char *field, char *text, size_t size)
{
    char index[16] = "";
    char name[96] = "";
    if (!check->list && !field)
        return 0;
    if (check->list && check->index != YURE_NONE)
        (void)snprintf(index, sizeof index, "[%d]", (int)check->index);
    if (check->name)
        (void)snprintf(name, sizeof name, " (\"%.80s\")", check->name);
    (void)snprintf(text, size, "%s%s%s%s%s: ", check->list ? check->list : "", index,
                   check->list && field ? "." : "", field ? field : "", name);
    return strlen(text);
}

bool yure_refuse(yure_checker *check, yure_result code, const char *field, const char *format, ...)
{
    if (!yure_passed(check))
        return false;
    check->result = code;
    yure_error *error = check->error;
    if (!error)
        return false;
    error->code = code;
    const size_t used = write_place(check, field, error->message, sizeof error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}

bool yure_check_amount(yure_checker *check, const char *field, double value)
{
    if (value < 0)
        return yure_refuse(check, YURE_ERROR_RANGE, field, "%g is negative; use 0 or more", value);
    return yure_check_range(check, field, value, 0, YURE_MAX_MAGNITUDE);
}

bool yure_check_name(yure_checker *check, const char *field, const char *name)
{
    if (name && strlen(name) > YURE_MAX_NAME_LENGTH)
        return yure_refuse(check, YURE_ERROR_LIMIT, field, "is over %d bytes long; shorten it",
                           YURE_MAX_NAME_LENGTH);
    return yure_passed(check);
}

bool yure_check_count(yure_checker *check, const char *field, size_t count, size_t limit)
{
    if (count > limit)
        return yure_refuse(check, YURE_ERROR_LIMIT, field, "%lu are too many; the limit is %lu",
                           (unsigned long)count, (unsigned long)limit);
    return yure_passed(check);
}

bool yure_check_array(yure_checker *check, const char *field, const void *items, size_t count,
                      size_t limit)
{
    return yure_check_count(check, field, count, limit) &&
           (count == 0 || yure_check_present(check, field, items));
}

bool yure_check_bone(yure_checker *check, const char *field, int32_t bone, uint32_t bone_count)
{
    if (bone < 0 || (uint32_t)bone >= bone_count)
        return yure_refuse(check, YURE_ERROR_BONE, field, "there is no bone %d; use 0 to %d",
                           (int)bone, (int)bone_count - 1);
    return yure_passed(check);
}

bool yure_check_bones(yure_checker *check, const char *field, const int32_t *bones, size_t count,
                      uint32_t bone_count)
{
    yure_check_array(check, field, bones, count, YURE_MAX_BONES);
    for (size_t i = 0; i < count && yure_passed(check); ++i)
        yure_check_bone(check, field, bones[i], bone_count);
    return yure_passed(check);
}

bool yure_check_sized(yure_checker *check, const char *field, const void *item, size_t least)
{
    // No struct is near this large, so more is uninitialised memory.
    enum { LARGEST_STRUCT = 4096 };
    if (!yure_check_present(check, field, item))
        return false;
    const uint32_t recorded = yure_size_of(item);
    if (recorded < least || recorded > LARGEST_STRUCT || recorded % sizeof(uint32_t) != 0)
        return yure_refuse(check, YURE_ERROR_ARGUMENT, field,
                           "its size is %u; call its init function first", (unsigned)recorded);
    return true;
}

bool yure_check_sized_array(yure_checker *check, const char *field, const void *items, size_t count,
                            size_t limit, size_t least)
{
    if (!yure_check_array(check, field, items, count, limit) || count == 0 ||
        !yure_check_sized(check, field, items, least))
        return yure_passed(check);
    for (size_t i = 1; i < count; ++i)
        if (yure_size_of(yure_sized_at(items, i)) != yure_size_of(items))
            return yure_refuse(check, YURE_ERROR_ARGUMENT, field,
                               "element %u has another size than the first; call its init function",
                               (unsigned)i);
    return true;
}

bool yure_take_sized(yure_checker *check, const char *field, void *own, const void *item,
                     size_t least)
{
    if (!yure_check_sized(check, field, item, least))
        return false;
    yure_lay_over(own, item);
    return true;
}

void yure_copy_out(void *to, size_t size, const void *from, size_t known_size)
{
    if (!to)
        return;
    memset(to, 0, size);
    memcpy(to, from, size < known_size ? size : known_size);
}
