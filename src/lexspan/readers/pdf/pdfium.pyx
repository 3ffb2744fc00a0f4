"""Calls PDFium at the speed of C, through the library that pypdfium2 has loaded, so that nothing is linked."""

import ctypes

from pypdfium2 import raw

cdef unsigned int WHITE = 250  # of 255, in each of red, green and blue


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
bind(&get_loose_char_box, raw.FPDFText_GetLooseCharBox)
bind(&get_char_matrix, raw.FPDFText_GetMatrix)
bind(&get_font_size, raw.FPDFText_GetFontSize)
bind(&get_text_object, raw.FPDFText_GetTextObject)
bind(&get_render_mode, raw.FPDFTextObj_GetTextRenderMode)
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
bind(&get_draw_mode, raw.FPDFPath_GetDrawMode)
bind(&count_segments, raw.FPDFPath_CountSegments)
bind(&get_segment, raw.FPDFPath_GetPathSegment)
bind(&get_segment_point, raw.FPDFPathSegment_GetPoint)
bind(&get_segment_type, raw.FPDFPathSegment_GetType)


cdef bint is_filled_white(Handle drawn) noexcept:
    """Or with a colour that is wholly transparent."""
    cdef unsigned int red, green, blue, alpha
    if not get_fill_color(drawn, &red, &green, &blue, &alpha):
        return False
    return alpha == 0 or min(red, green, blue) >= WHITE


cdef Box levelled(Box box, Box sheet, int turn) noexcept:
    """From the file's coordinates to those of a reader who turns the sheet clockwise: down from its top left."""
    if turn == 1:
        return Box(box.bottom - sheet.bottom, box.left - sheet.left, box.top - sheet.bottom, box.right - sheet.left)
    if turn == 2:
        return Box(sheet.right - box.right, box.bottom - sheet.bottom, sheet.right - box.left, box.top - sheet.bottom)
    if turn == 3:
        return Box(sheet.top - box.top, sheet.right - box.right, sheet.top - box.bottom, sheet.right - box.left)
    return Box(box.left - sheet.left, sheet.top - box.top, box.right - sheet.left, sheet.top - box.bottom)
