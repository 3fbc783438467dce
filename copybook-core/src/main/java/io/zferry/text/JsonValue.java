package io.zferry.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.Words;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.List;

/** Writes the values of one type as JSON. */
public final class JsonValue {
  private static final int NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;

  private final ColumnType type;
  private final ColumnType.Kind kind;
  private final JsonValue[] members;

  /** What stands before this value in its object, with room to copy it by the word. */
  private final byte[] key;

  private final int keyLength;

  public JsonValue(ColumnType type) {
    this(type, new ByteSink());
  }

  private JsonValue(ColumnType type, ByteSink key) {
    this.type = type;
    this.key = key.bytes();
    keyLength = key.size();
    kind = type.kind();
    members = new JsonValue[type.fields().size()];
    for (int i = 0; i < members.length; i++) {
      ColumnSpec field = type.fields().get(i);
      byte[] name = field.name().getBytes(UTF_8);
      ByteSink own = new ByteSink();
      if (i > 0) {
        own.writeByte(',');
      }
      QuotedText.json(Arrays.copyOf(name, name.length + Long.BYTES), 0, name.length, own);
      own.writeByte(':');
      members[i] = new JsonValue(field.type(), own);
    }
  }

  public void write(Column column, int row, ByteSink out) {
    if (column.isNull(row)) {
      out.writeInt(NULL);
    } else if (kind == ColumnType.Kind.INTEGER || kind == ColumnType.Kind.DECIMAL) {
      CellText.write(type, column, row, out);
    } else if (kind == ColumnType.Kind.TEXT) {
      writeText((BytesColumn) column, row, out);
    } else if (column instanceof StructColumn struct) {
      writeObject(struct, row, out);
    } else if (column instanceof ListColumn list) {
      writeArray(list, row, out);
    } else {
      writeOther(column, row, out);
    }
  }

  private static void writeText(BytesColumn texts, int row, ByteSink out) {
    byte[] data = texts.data();
    int start = texts.starts()[row];
    int length = texts.lengths()[row];
    if (start + length + Long.BYTES > data.length) {
      // A column that borrows its bytes has no slack.
      data = Arrays.copyOfRange(data, start, start + length + Long.BYTES);
      start = 0;
    }
    QuotedText.json(data, start, length, out);
  }

  private void writeOther(Column column, int row, ByteSink out) {
    boolean quoted =
        column instanceof DoubleColumn doubles
            ? !Double.isFinite(doubles.values()[row])
            : kind != ColumnType.Kind.WIDE_DECIMAL && kind != ColumnType.Kind.BOOLEAN;
    if (quoted) {
      out.writeByte('"');
    }
    CellText.write(type, column, row, out);
    if (quoted) {
      out.writeByte('"');
    }
  }

  private void writeArray(ListColumn list, int row, ByteSink out) {
    out.writeByte('[');
    for (int item = list.offsets()[row]; item < list.offsets()[row + 1]; item++) {
      if (item > list.offsets()[row]) {
        out.writeByte(',');
      }
      writeObject(list.items(), item, out);
    }
    out.writeByte(']');
  }

  private void writeObject(StructColumn struct, int row, ByteSink out) {
    out.writeByte('{');
    List<Column> fields = struct.storedFields();
    int stored = struct.storedRow(row);
    for (int i = 0; i < members.length; i++) {
      JsonValue member = members[i];
      Words.copy(member.key, 0, out.reserve(member.keyLength), out.size(), member.keyLength);
      out.resize(out.size() + member.keyLength);
      member.write(fields.get(i), stored, out);
    }
    out.writeByte('}');
  }
}
