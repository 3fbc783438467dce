package io.zferry.journal;

import com.ibm.as400.access.AS400Bin2;
import com.ibm.as400.access.AS400Bin4;
import com.ibm.as400.access.AS400Bin8;
import com.ibm.as400.access.AS400Float8;
import com.ibm.as400.access.AS400PackedDecimal;
import com.ibm.as400.access.AS400Text;
import com.ibm.as400.access.AS400ZonedDecimal;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.TableLayout;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;

/** Writes rows with jt400's converters. A value is its text, or null. */
public final class Images {
  private Images() {}

  public static byte[] text(String text, int length) {
    return new AS400Text(length, 37).toBytes(text);
  }

  /** The bytes of a null field are zeros, which is no valid decimal. */
  public static byte[] image(TableLayout layout, List<String> row) {
    ByteArrayOutputStream image = new ByteArrayOutputStream();
    for (int i = 0; i < row.size(); i++) {
      FileColumn column = layout.columns().get(i);
      image.writeBytes(
          row.get(i) == null ? new byte[column.value().bytes()] : bytes(column, row.get(i)));
    }
    return image.toByteArray();
  }

  public static byte[] indicators(List<String> row) {
    return text(
        row.stream().map(value -> value == null ? "1" : "0").collect(Collectors.joining()),
        row.size());
  }

  private static byte[] bytes(FileColumn column, String value) {
    int length = column.length();
    return switch (column.type()) {
      case "SMALLINT" ->
          new AS400Bin2().toBytes(new BigDecimal(value).unscaledValue().shortValueExact());
      case "INTEGER" -> new AS400Bin4().toBytes(Integer.parseInt(value));
      case "BIGINT" -> new AS400Bin8().toBytes(Long.parseLong(value));
      case "FLOAT" -> new AS400Float8().toBytes(Double.parseDouble(value));
      case "DECIMAL" ->
          new AS400PackedDecimal(length, column.scale()).toBytes(new BigDecimal(value));
      case "NUMERIC" ->
          new AS400ZonedDecimal(length, column.scale()).toBytes(new BigDecimal(value));
      case "CHAR" -> new AS400Text(length, column.ccsid()).toBytes(value);
      case "VARCHAR" -> counted(value, new AS400Text(length, column.ccsid()).toBytes(value));
      case "VARG" -> counted(value, new AS400Text(2 * length, column.ccsid()).toBytes(value));
      default -> text(value, value.length());
    };
  }

  private static byte[] counted(String value, byte[] room) {
    return ByteBuffer.allocate(2 + room.length).putShort((short) value.length()).put(room).array();
  }
}
