package io.zferry.framing;

import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.layout.Field;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.overrides.LengthField;
import java.io.IOException;
import java.util.HexFormat;

/** Variable records with no descriptors, each of which has its length in a field. */
final class LengthFieldFramer extends Framer {
  private final Field field;
  private final int addend;
  private final NumberCodec codec;

  LengthFieldFramer(Window in, LengthField length) {
    super(in);
    field = length.field();
    addend = length.addend();
    codec = Codecs.number(field);
  }

  @Override
  public boolean next() throws IOException {
    if (!in.has(field.end())) {
      if (in.available() == 0) {
        return false;
      }
      throw FramingException.cutShort(
          in.offset(), "a record, before the end of its " + field.name().cobol());
    }
    boolean valid =
        codec.read(in.data, in.position + field.offset()).hasValue() && codec.number().fitsLong();
    long bytes = valid ? codec.number().low() + addend : -1;
    if (bytes < field.end() || bytes > Limits.RECORD_LENGTH) {
      throw unusable("is no length of a record");
    }
    if (!in.has((int) bytes)) {
      throw unusable("states more than the " + in.available() + " bytes that the file has left");
    }
    take(0, (int) bytes);
    return true;
  }

  private FramingException unusable(String problem) {
    String format =
        "%s%s %s. Is the file complete, and does the field count the whole record? If it leaves out 4 bytes, set %s.";
    OptionRef advice = ReadOption.LENGTH_FIELD.with(field.name().cobol() + "+4");
    int at = in.position + field.offset();
    String value =
        ", "
            + "X'"
            + HexFormat.of().withUpperCase().formatHex(in.data, at, at + field.length())
            + "',";
    return new FramingException(
        in.offset(),
        Message.of(format, field.name().path(), value, problem, advice),
        Message.of(format, field.name().path(), "", problem, advice));
  }
}
