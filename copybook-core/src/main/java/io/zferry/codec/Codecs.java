package io.zferry.codec;

import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;

/** Picks the codec for a field's storage. */
public final class Codecs {
  private Codecs() {}

  public static Codec of(Field field) {
    return of(field.storage(), field.length(), field.type());
  }

  /** The codec of a field that is known to be an exact number. */
  public static NumberCodec number(Field field) {
    return (NumberCodec) of(field);
  }

  private static Codec of(Storage storage, int length, ColumnType type) {
    if (storage instanceof Storage.Text text) {
      return new TextCodec(Transcoder.of(storage), length, text.rule());
    } else if (storage instanceof Storage.Graphic) {
      return new TextCodec(Transcoder.of(storage), length);
    } else if (storage instanceof Storage.Varying varying) {
      return new VaryingCodec(Transcoder.of(varying.value()), length);
    } else if (storage instanceof Storage.Bits bits) {
      return new BitsCodec(bits, length, type);
    } else if (storage instanceof Storage.Raw) {
      return new RawCodec(length);
    } else if (storage instanceof Storage.Zoned zoned) {
      return new ZonedCodec(zoned, length, type);
    } else if (storage instanceof Storage.Packed packed) {
      return new PackedCodec(packed, length, type);
    } else if (storage instanceof Storage.Binary binary) {
      return new BinaryCodec(binary, length, type);
    } else if (storage instanceof Storage.Edited edited) {
      return new EditedCodec(edited, length, type);
    } else if (storage instanceof Storage.External external) {
      return new ExternalCodec(external, length, type);
    } else if (storage instanceof Storage.DecimalFloat) {
      return new DecimalFloatCodec(length);
    } else if (storage instanceof Storage.Floating floating) {
      return new FloatCodec(floating, length);
    } else if (storage instanceof Storage.FloatText number) {
      return new FloatTextCodec(number, length);
    } else if (storage instanceof Storage.Temporal temporal) {
      // Text ignores the type, and any integer fits this one.
      int width = Math.max(temporal.pattern().width(), ColumnType.LONG_DIGITS);
      Codec digits = of(temporal.digits(), length, ColumnType.decimal(width, 0));
      return new TemporalCodec(digits, temporal.pattern(), type);
    }
    throw new IllegalArgumentException(storage + " has no bytes to decode");
  }
}
