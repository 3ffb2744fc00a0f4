# The functions of PDFium that are called for each character or drawing. Their names follow its headers.

ctypedef void* Handle

ctypedef struct Matrix:
    float a, b, c, d, e, f

ctypedef struct Box:
    float left, top, right, bottom

ctypedef struct Colour:
    unsigned int red, green, blue, alpha

cdef enum ObjectType:
    TEXT = 1
    PATH = 2
    IMAGE = 3
    SHADING = 4
    FORM = 5

cdef int (*count_chars)(Handle) noexcept
cdef unsigned int (*get_unicode)(Handle, int) noexcept
cdef int (*is_generated)(Handle, int) noexcept
cdef int (*is_hyphen)(Handle, int) noexcept
cdef int (*has_unicode_map_error)(Handle, int) noexcept
cdef int (*get_char_origin)(Handle, int, double*, double*) noexcept
cdef int (*get_char_box)(Handle, int, double*, double*, double*, double*) noexcept
cdef int (*get_loose_char_box)(Handle, int, Box*) noexcept
cdef int (*get_char_matrix)(Handle, int, Matrix*) noexcept
cdef double (*get_font_size)(Handle, int) noexcept
cdef Handle (*get_text_object)(Handle, int) noexcept
cdef int (*get_render_mode)(Handle) noexcept
cdef int (*get_text_size)(Handle, float*) noexcept
cdef int (*set_text_size)(Handle, float) noexcept
cdef Handle (*get_font)(Handle) noexcept
cdef size_t (*get_font_name)(Handle, char*, size_t) noexcept

cdef int (*count_objects)(Handle) noexcept
cdef Handle (*get_object)(Handle, int) noexcept
cdef int (*count_form_objects)(Handle) noexcept
cdef Handle (*get_form_object)(Handle, unsigned long) noexcept
cdef int (*get_type)(Handle) noexcept
cdef int (*get_matrix)(Handle, Matrix*) noexcept
cdef int (*get_bounds)(Handle, float*, float*, float*, float*) noexcept
cdef int (*get_fill_color)(Handle, unsigned int*, unsigned int*, unsigned int*, unsigned int*) noexcept
cdef int (*get_stroke_color)(Handle, unsigned int*, unsigned int*, unsigned int*, unsigned int*) noexcept
cdef int (*get_stroke_width)(Handle, float*) noexcept
cdef int (*has_transparency)(Handle) noexcept
cdef int (*count_marks)(Handle) noexcept
cdef int (*get_is_active)(Handle, int*) noexcept
cdef int (*set_is_active)(Handle, int) noexcept
cdef Handle (*get_clip_path)(Handle) noexcept
cdef int (*count_clip_paths)(Handle) noexcept
cdef int (*count_clip_segments)(Handle, int) noexcept
cdef Handle (*get_clip_segment)(Handle, int, int) noexcept
cdef int (*get_draw_mode)(Handle, int*, int*) noexcept
cdef int (*count_segments)(Handle) noexcept
cdef Handle (*get_segment)(Handle, int) noexcept
cdef int (*get_segment_point)(Handle, float*, float*) noexcept
cdef int (*get_segment_type)(Handle) noexcept

cdef Handle handle_of(object pointer) except? NULL
cdef Colour fill_of(Handle drawn) noexcept
cdef Matrix product(Matrix first, Matrix then) noexcept
cdef Box point(float x, float y, Matrix matrix) noexcept
cdef Box levelled(Box box, Box sheet, int turn) noexcept
