/* Measures a word 16 bytes at once. A loop would end at a place that the
 * processor cannot guess. The result may fall short, and does without SSE2, so a loop must still
 * follow; it then ends at once. */
#pragma once

#ifdef __SSE2__

#include <emmintrin.h>

static inline __m128i span_between(__m128i bytes, char low, char high)
{
    return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8((char)(low - 1))),
                         _mm_cmplt_epi8(bytes, _mm_set1_epi8((char)(high + 1))));
}

static inline int span_of_word(const char *text)
{
    const __m128i bytes = _mm_loadu_si128((const __m128i *)text);
    const __m128i letters = span_between(_mm_or_si128(bytes, _mm_set1_epi8('a' - 'A')), 'a', 'z');
    const __m128i others =
        _mm_or_si128(span_between(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));

    return __builtin_ctz(~_mm_movemask_epi8(_mm_or_si128(letters, others)));
}

#else

static inline int span_of_word(const char *text)
{
    return 0;
}

#endif
