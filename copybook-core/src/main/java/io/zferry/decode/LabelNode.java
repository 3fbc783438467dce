package io.zferry.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.codec.Codecs;
import io.zferry.codec.Int128;
import io.zferry.codec.NumberCodec;
import io.zferry.layout.Field;
import io.zferry.layout.LabelRange;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The column that names the first condition which holds for a field's value. */
final class LabelNode implements Node {
  private static final int NONE = -1;
  private static final int CACHE_BITS = 10;
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private final Field source;
  private final Scope scope;
  private final Anchor anchor;
  private final ConditionTest.ByteTest[] tests;
  private final int[] starts;
  private final int[] lengths;
  private final BytesColumn column = new BytesColumn();

  /** Codes are short and few, so what each one's bytes gave is remembered. */
  private final long[] seen = new long[1 << CACHE_BITS];

  private final int[] found = new int[1 << CACHE_BITS];

  LabelNode(Storage.Label label, Scope scope, Anchor anchor) {
    this.source = label.source();
    this.scope = scope;
    this.anchor = anchor;
    tests = label.ranges().stream().map(this::test).toArray(ConditionTest.ByteTest[]::new);
    starts = new int[tests.length];
    lengths = new int[tests.length];
    for (int i = 0, at = 0; i < tests.length; at += lengths[i++]) {
      byte[] name = label.ranges().get(i).label().getBytes(UTF_8);
      System.arraycopy(name, 0, column.reserve(at + name.length), at, name.length);
      starts[i] = at;
      lengths[i] = name.length;
    }
  }

  private ConditionTest.ByteTest test(LabelRange range) {
    int length = source.length();
    if (range instanceof LabelRange.OfBytes bytes) {
      byte[] from = HexFormat.of().parseHex(bytes.from());
      byte[] to = HexFormat.of().parseHex(bytes.to());
      return (data, at) ->
          Arrays.compareUnsigned(data, at, at + length, from, 0, length) >= 0
              && Arrays.compareUnsigned(data, at, at + length, to, 0, length) <= 0;
    }
    LabelRange.OfNumbers numbers = (LabelRange.OfNumbers) range;
    Int128 least = unscaled(numbers.from(), RoundingMode.CEILING);
    Int128 most = unscaled(numbers.to(), RoundingMode.FLOOR);
    NumberCodec codec = Codecs.number(source);
    return (data, at) ->
        codec.read(data, at).hasValue()
            && codec.number().compare(least) >= 0
            && codec.number().compare(most) <= 0;
  }

  private Int128 unscaled(BigDecimal end, RoundingMode inwards) {
    BigInteger beyond = BigInteger.TEN.pow(ColumnType.MAX_PRECISION);
    return Int128.of(
        end.setScale(source.type().scale(), inwards)
            .unscaledValue()
            .min(beyond)
            .max(beyond.negate()));
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    int count = scope.count();
    column.reset(count);
    boolean isShort = source.length() < Long.BYTES;
    for (int row = 0; row < count; row++) {
      int at = anchor.bases[row] + source.offset();
      int range = isShort ? remembered(data, at) : first(data, at);
      if (range == NONE) {
        column.setNull(row);
      } else {
        column.starts()[row] = starts[range];
        column.lengths()[row] = lengths[range];
      }
    }
    columns.add(column);
  }

  private int remembered(byte[] data, int at) {
    long bytes = Words.big(data, at, source.length()) | Long.MIN_VALUE;
    int slot = (int) (bytes * SCATTER >>> -CACHE_BITS);
    if (seen[slot] != bytes) {
      seen[slot] = bytes;
      found[slot] = first(data, at);
    }
    return found[slot];
  }

  private int first(byte[] data, int at) {
    for (int range = 0; range < tests.length; range++) {
      if (tests[range].holds(data, at)) {
        return range;
      }
    }
    return NONE;
  }
}
