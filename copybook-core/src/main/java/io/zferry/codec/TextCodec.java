package io.zferry.codec;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.layout.Storage.TextRule;
import java.util.Arrays;
import java.util.BitSet;

/** Padded text. All spaces is the empty string; all X'00' or all X'FF' is NULL. */
public final class TextCodec implements Codec {
  private final Transcoder transcoder;
  private final int length;
  private final TextRule rule;
  private final BytesColumn column = new BytesColumn();

  TextCodec(Transcoder transcoder, int length) {
    this(transcoder, length, TextRule.PLAIN);
  }

  TextCodec(Transcoder transcoder, int length, TextRule rule) {
    this.rule = rule;
    this.transcoder = transcoder;
    this.length = length;
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    column.reset(count);
    byte[] out = column.reserve(count * length * Transcoder.GROWTH);
    int[] outStarts = column.starts();
    int[] outLengths = column.lengths();
    int used = 0;
    ByteTranscoder brief =
        length <= ByteTranscoder.BRIEF && transcoder instanceof ByteTranscoder bytes ? bytes : null;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      int plain = brief == null ? -1 : brief.briefAscii(data, at, length, out, used);
      if (plain > 0) {
        outStarts[row] = used;
        outLengths[row] = plain;
        used += plain;
        continue;
      }
      if (Words.isUnset(data, at, length)) {
        column.setNull(row);
        continue;
      }
      int kept = transcoder.trim(data, at, length);
      int end = kept == 0 ? used : transcoder.toUtf8(data, at, kept, out, used);
      if (end < 0) {
        column.setNull(row);
        bad.set(row);
        continue;
      }
      outStarts[row] = used;
      outLengths[row] = end - used;
      used = end;
    }
    if (rule != TextRule.PLAIN) {
      applyRule(count);
    }
    return column;
  }

  private void applyRule(int count) {
    int[] lengths = column.lengths();
    for (int row = 0; row < count; row++) {
      if (rule == TextRule.ENDS_AT_LOW_VALUE) {
        lengths[row] = beforeLowValue(column.data(), column.starts()[row], lengths[row]);
      }
      if (lengths[row] == 0 && !column.isNull(row)) {
        column.setNull(row);
      }
    }
  }

  private static int beforeLowValue(byte[] text, int start, int length) {
    int kept = 0;
    while (kept < length && text[start + kept] != 0) {
      kept++;
    }
    while (kept > 0 && text[start + kept - 1] == ' ') {
      kept--;
    }
    return kept;
  }

  /** The bytes of a field's text, without its padding. */
  public int trimmedLength(byte[] data, int at) {
    return transcoder.trim(data, at, length);
  }

  @Override
  public String explain(byte[] data, int at) {
    return "is not text in the code page " + transcoder.page.name();
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    BytesColumn texts = (BytesColumn) values;
    byte[] in = texts.data();
    int[] inStarts = texts.starts();
    int[] inLengths = texts.lengths();
    boolean[] nulls = texts.nulls();
    int count = texts.size();
    for (int row = 0; row < count; row++) {
      if (starts[row] < 0) {
        continue;
      }
      int at = starts[row] + offset;
      if (nulls[row]) {
        Arrays.fill(data, at, at + length, (byte) 0);
        continue;
      }
      int from = inStarts[row];
      int kept = inLengths[row];
      while (kept > 0 && in[from + kept - 1] == ' ') {
        kept--;
      }
      int written = transcoder.fromUtf8Padded(in, from, kept, data, at, length);
      if (written < 0) {
        errors.handle(row, Transcoder.errorOf(written));
      } else if (written == length && Words.isUnset(data, at, length)) {
        errors.handle(row, EncodeError.READS_AS_NULL);
      }
    }
  }
}
