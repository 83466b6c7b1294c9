#include "isa/text/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>

namespace earsim {

std::string as_utf8(std::string bytes) {
  // Enough for UTF-8's mark and UTF-16's. UTF-32's four bytes could be a count in HTK's header.
  constexpr std::int32_t kLongestMark = 3;
  const auto size = static_cast<std::int32_t>(bytes.size());
  std::int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding =
      ucnv_detectUnicodeSignature(bytes.data(), std::min(size, kLongestMark), &mark, &status);
  if (encoding == nullptr) return bytes;
  std::string text;
  icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
  return text;
}

std::string composed(std::string_view text) {
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return result;
}

std::size_t display_width(std::string_view text) {
  // Composed, since Korean syllables come apart into letters that are no marks.
  const icu::UnicodeString characters = icu::UnicodeString::fromUTF8(composed(text));
  std::size_t columns = 0;
  for (std::int32_t i = 0; i < characters.length(); i = characters.moveIndex32(i, 1)) {
    const UChar32 character = characters.char32At(i);
    if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const std::int32_t width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

}  // namespace earsim
