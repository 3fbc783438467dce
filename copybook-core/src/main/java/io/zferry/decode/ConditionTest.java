package io.zferry.decode;

import io.zferry.batch.Words;
import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.codec.PageTable;
import io.zferry.codec.TextCodec;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;

/** A condition, ready to test on a record's bytes. */
public final class ConditionTest {

  /** A test of the field at a position. */
  public interface ByteTest {
    boolean holds(byte[] data, int at);
  }

  private final Field field;
  private final Anchor anchor;
  private final ByteTest test;

  ConditionTest(Condition condition, Anchor anchor) {
    field = condition.field();
    this.anchor = anchor;
    test = testFor(field, condition.match());
  }

  public static ByteTest testFor(Field field, Condition.Match match) {
    if (match instanceof Condition.IsText text) {
      TextCodec codec = (TextCodec) Codecs.of(field);
      byte[] bytes = encode(field, text.value().stripTrailing());
      int length = bytes.length == 0 ? 0 : trimmed(field, codec, bytes);
      return (data, at) ->
          codec.trimmedLength(data, at) == length && startsWith(data, at, bytes, length);
    } else if (match instanceof Condition.IsBytes hex) {
      byte[] bytes = HexFormat.of().parseHex(hex.hex());
      return (data, at) -> startsWith(data, at, bytes, bytes.length);
    } else if (match instanceof Condition.IsNumber number) {
      return numberTest(field, number.value().movePointRight(field.type().scale()));
    } else if (match instanceof Condition.IsNegative) {
      NumberCodec codec = Codecs.number(field);
      return (data, at) -> codec.read(data, at).hasValue() && codec.number().high() < 0;
    }
    return (data, at) -> true;
  }

  private static ByteTest numberTest(Field field, BigDecimal unscaled) {
    BigInteger whole = unscaled.toBigInteger();
    boolean possible = new BigDecimal(whole).compareTo(unscaled) == 0 && whole.bitLength() < 128;
    long high = whole.shiftRight(64).longValue();
    long low = whole.longValue();
    NumberCodec codec = Codecs.number(field);
    return (data, at) ->
        possible
            && codec.read(data, at).hasValue()
            && codec.number().low() == low
            && codec.number().high() == high;
  }

  private static byte[] encode(Field field, String value) {
    boolean graphic = field.storage() instanceof Storage.Graphic;
    CodePage page =
        graphic
            ? ((Storage.Graphic) field.storage()).page()
            : ((Storage.Text) field.storage()).page();
    if (!page.charset().newEncoder().canEncode(value)) {
      throw ZferryException.setup(
          "%s cannot hold \"%s\", because the code page %s lacks one of its characters",
          field.name().path(), value, page.name());
    }
    byte[] bytes = value.getBytes(page.charset());
    return graphic && bytes.length > 0 && bytes[0] == PageTable.SHIFT_OUT
        ? Arrays.copyOfRange(bytes, 1, bytes.length - 1)
        : bytes;
  }

  /** The length that the field shows when it holds these bytes, or -1 where it cannot. */
  private static int trimmed(Field field, TextCodec codec, byte[] bytes) {
    return bytes.length > field.length()
        ? -1
        : codec.trimmedLength(Arrays.copyOf(bytes, field.length() + Words.SLACK), 0);
  }

  private static boolean startsWith(byte[] data, int at, byte[] bytes, int length) {
    for (int i = 0; i < length; i++) {
      if (data[at + i] != bytes[i]) {
        return false;
      }
    }
    return true;
  }

  /** The bytes of a field shorter than a word, behind a one, so that they are never zero. */
  long bytes(RecordCursor walk) {
    int position = anchor.base + field.offset();
    walk.padTo(position + field.length());
    long bytes = 1;
    for (int i = position; i < position + field.length(); i++) {
      bytes = bytes << Byte.SIZE | walk.data[i] & 0xFF;
    }
    return bytes;
  }

  boolean holds(RecordCursor walk) {
    int position = anchor.base + field.offset();
    walk.padTo(position + field.length());
    return test.holds(walk.data, position);
  }

  /** A fault that ends with the tested field's value. */
  DecodeError fault(RecordCursor walk, Message problem) {
    int position = anchor.base + field.offset();
    byte[] data = walk.data;
    return DecodeError.of(
        field,
        position,
        () ->
            Reason.of(
                "%s%s (%s).",
                problem,
                FieldValue.spell(field, data, position),
                Excerpt.hex(data, position, field.length())));
  }
}
