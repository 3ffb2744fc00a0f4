"""Calls PDFium at the speed of C, through the library that pypdfium2 has loaded, so that nothing is linked."""

import ctypes

from pypdfium2 import raw


cdef Handle handle_of(object pointer) except? NULL:
    return <Handle><size_t>ctypes.cast(pointer, ctypes.c_void_p).value


cdef int bind(void* variable, object function) except -1:
    (<Handle*>variable)[0] = handle_of(function)
    return 0


bind(&count_chars, raw.FPDFText_CountChars)
bind(&get_unicode, raw.FPDFText_GetUnicode)
bind(&is_generated, raw.FPDFText_IsGenerated)
bind(&is_hyphen, raw.FPDFText_IsHyphen)
bind(&has_unicode_map_error, raw.FPDFText_HasUnicodeMapError)
bind(&get_char_origin, raw.FPDFText_GetCharOrigin)
bind(&get_char_box, raw.FPDFText_GetCharBox)
bind(&get_loose_char_box, raw.FPDFText_GetLooseCharBox)
bind(&get_char_matrix, raw.FPDFText_GetMatrix)
bind(&get_font_size, raw.FPDFText_GetFontSize)
bind(&get_text_object, raw.FPDFText_GetTextObject)
bind(&get_render_mode, raw.FPDFTextObj_GetTextRenderMode)
bind(&get_text_size, raw.FPDFTextObj_GetFontSize)
bind(&set_text_size, raw.FPDFTextObj_SetFontSize)
bind(&get_font, raw.FPDFTextObj_GetFont)
bind(&get_font_name, raw.FPDFFont_GetBaseFontName)
bind(&count_objects, raw.FPDFPage_CountObjects)
bind(&get_object, raw.FPDFPage_GetObject)
bind(&count_form_objects, raw.FPDFFormObj_CountObjects)
bind(&get_form_object, raw.FPDFFormObj_GetObject)
bind(&get_type, raw.FPDFPageObj_GetType)
bind(&get_matrix, raw.FPDFPageObj_GetMatrix)
bind(&get_bounds, raw.FPDFPageObj_GetBounds)
bind(&get_fill_color, raw.FPDFPageObj_GetFillColor)
bind(&get_stroke_color, raw.FPDFPageObj_GetStrokeColor)
bind(&get_stroke_width, raw.FPDFPageObj_GetStrokeWidth)
bind(&has_transparency, raw.FPDFPageObj_HasTransparency)
bind(&count_marks, raw.FPDFPageObj_CountMarks)
bind(&get_is_active, raw.FPDFPageObj_GetIsActive)
bind(&set_is_active, raw.FPDFPageObj_SetIsActive)
bind(&get_clip_path, raw.FPDFPageObj_GetClipPath)
bind(&count_clip_paths, raw.FPDFClipPath_CountPaths)
bind(&count_clip_segments, raw.FPDFClipPath_CountPathSegments)
bind(&get_clip_segment, raw.FPDFClipPath_GetPathSegment)
bind(&get_draw_mode, raw.FPDFPath_GetDrawMode)
bind(&count_segments, raw.FPDFPath_CountSegments)
bind(&get_segment, raw.FPDFPath_GetPathSegment)
bind(&get_segment_point, raw.FPDFPathSegment_GetPoint)
bind(&get_segment_type, raw.FPDFPathSegment_GetType)


cdef Colour fill_of(Handle drawn) noexcept:
    """PDFium gives a gradient as white."""
    cdef Colour colour = Colour(0, 0, 0, 255)
    get_fill_color(drawn, &colour.red, &colour.green, &colour.blue, &colour.alpha)
    return colour


cdef Matrix product(Matrix first, Matrix then) noexcept:
    return Matrix(
        first.a * then.a + first.b * then.c,
        first.a * then.b + first.b * then.d,
        first.c * then.a + first.d * then.c,
        first.c * then.b + first.d * then.d,
        first.e * then.a + first.f * then.c + then.e,
        first.e * then.b + first.f * then.d + then.f,
    )


cdef Box point(float x, float y, Matrix matrix) noexcept:
    x, y = matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f
    return Box(x, y, x, y)


cdef Box levelled(Box box, Box sheet, int turn) noexcept:
    """Converts from the file's coordinates to the reader's: down from the top left, after quarter turns clockwise."""
    if turn == 1:
        return Box(box.bottom - sheet.bottom, box.left - sheet.left, box.top - sheet.bottom, box.right - sheet.left)
    if turn == 2:
        return Box(sheet.right - box.right, box.bottom - sheet.bottom, sheet.right - box.left, box.top - sheet.bottom)
    if turn == 3:
        return Box(sheet.top - box.top, sheet.right - box.right, sheet.top - box.bottom, sheet.right - box.left)
    return Box(box.left - sheet.left, sheet.top - box.top, box.right - sheet.left, sheet.top - box.bottom)
