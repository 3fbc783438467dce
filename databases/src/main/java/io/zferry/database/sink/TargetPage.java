package io.zferry.database.sink;

import io.zferry.print.TextEncoder;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the characters that a column keeps.
 *
 * @param encoder its code page, where that may lack a character or its length counts bytes
 * @param doubtedFrom the first character for which only reading back shows whether it was kept
 */
public record TargetPage(@Nullable TextEncoder encoder, boolean countsBytes, int doubtedFrom) {
  static final int NONE = Integer.MAX_VALUE;
  static final int PAST_ASCII = 0x80;
  static final int PAST_SPACE = 0x21;

  static final TargetPage UNICODE = new TargetPage(null, false, NONE);

  /** A text's length as the column counts it. It is refused if the page lacks a character. */
  int length(String text) throws TextEncoder.Unmappable {
    int bytes = encoder == null ? 0 : encoder.encode(text).length;
    return countsBytes ? bytes : text.codePointCount(0, text.length());
  }
}
