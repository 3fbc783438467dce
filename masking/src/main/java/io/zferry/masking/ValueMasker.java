package io.zferry.masking;

import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives decoded values the masks that their fields' bytes would get, for one thread. */
public final class ValueMasker {
  private final @Nullable Tokens tokens;
  private final FieldMasker text;
  private final FieldMasker number;
  private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES);

  /** Without {@code tokens}, it keeps the last four characters or digits. */
  public ValueMasker(@Nullable Tokens tokens) {
    this.tokens = tokens;
    text = new TextMasker(new Storage.Text(CodePage.UTF8), tokens);
    number = new NumberMasker(new BinaryDigits(new Storage.Binary(0, true), Long.BYTES), tokens);
  }

  /** Masks UTF-8 in place, as {@link FieldMasker#mask} does. */
  public boolean text(byte[] data, int at, int length) {
    return text.mask(data, at, length);
  }

  public long number(long value) {
    number.mask(word.putLong(0, value).array(), 0, Long.BYTES);
    return word.getLong(0);
  }

  public BigInteger number(BigInteger value) {
    if (tokens == null) {
      return value.remainder(BigInteger.TEN.pow(FieldMasker.KEPT));
    }
    byte[] digits = Tokens.digitsOf(value.abs(), ColumnType.MAX_PRECISION);
    tokens.number(digits, digits.length);
    return Permutations.value(digits, 10).multiply(BigInteger.valueOf(value.signum()));
  }
}
