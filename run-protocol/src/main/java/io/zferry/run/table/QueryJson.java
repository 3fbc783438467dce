package io.zferry.run.table;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Writes the values of a query as JSON. */
public final class QueryJson {
  private QueryJson() {}

  /** A value as JSON. A number keeps all its digits. */
  public static String of(QueryValue value) {
    if (value instanceof QueryValue.Numeric number) {
      return number.digits();
    }
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static void write(QueryValue value, JsonWriter json) throws IOException {
    if (value instanceof QueryValue.Text text) {
      json.value(text.text());
    } else if (value instanceof QueryValue.Numeric number) {
      json.jsonValue(number.digits());
    } else if (value instanceof QueryValue.Bool bool) {
      json.value(bool.value());
    } else if (value instanceof QueryValue.Items list) {
      json.beginArray();
      for (QueryValue item : list.items()) {
        write(item, json);
      }
      json.endArray();
    } else if (value instanceof QueryValue.Members struct) {
      json.beginObject();
      for (int i = 0; i < struct.names().size(); i++) {
        write(struct.values().get(i), json.name(struct.names().get(i)));
      }
      json.endObject();
    } else {
      json.nullValue();
    }
  }
}
