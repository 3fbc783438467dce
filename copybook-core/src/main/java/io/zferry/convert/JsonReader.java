package io.zferry.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.zferry.batch.ColumnBuilder;
import io.zferry.options.DecimalMark;
import io.zferry.options.WriteOptions;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads JSON values into a column whose single values are all text, so that no digit is lost. After
 * a failure the column is still whole, with NULL for what was not read.
 */
public final class JsonReader {
  public static final JsonFactory JSON = new JsonFactory();

  private final ColumnBuilder into;
  private final ColumnType.Kind kind;
  private final int depth;
  private final boolean decimalComma;
  private final boolean ordered;
  private final JsonReader[] members;
  private final Map<String, Integer> indexes = new HashMap<>();

  /**
   * Each member's key as it was last spelt. Jackson is quickest where it is told what to expect.
   */
  private final SerializedString[] keys;

  private JsonReader(ColumnBuilder into, int depth, boolean decimalComma, boolean ordered) {
    this.into = into;
    this.depth = depth;
    this.decimalComma = decimalComma;
    this.ordered = ordered;
    kind = into.type().kind();
    members =
        into.members().stream()
            .map(member -> new JsonReader(member, depth + 1, decimalComma, false))
            .toArray(JsonReader[]::new);
    keys = new SerializedString[members.length];
    for (int i = 0; i < members.length; i++) {
      String name = into.type().fields().get(i).name();
      keys[i] = new SerializedString(name);
      indexes.put(name, i);
      indexes.putIfAbsent(Converters.fold(name), i);
    }
  }

  /** The reader of a file's objects. Their own text columns take objects and arrays too. */
  public static JsonReader ofRows(ColumnBuilder batch, WriteOptions options) {
    return new JsonReader(
        batch, 0, options.decimalMark() == DecimalMark.COMMA, options.byPosition());
  }

  static JsonReader ofCells(ColumnBuilder column) {
    return new JsonReader(column, 1, false, false);
  }

  /** The same shape, with text in place of each single value. */
  public static ColumnType asText(ColumnType type) {
    List<ColumnSpec> fields =
        type.fields().stream()
            .map(field -> new ColumnSpec(field.name(), asText(field.type()), ""))
            .toList();
    return switch (type.kind()) {
      case STRUCT -> ColumnType.struct(fields);
      case LIST -> ColumnType.list(fields, type.maxItems());
      default -> ColumnType.TEXT;
    };
  }

  /** Reads the value that starts with the parser's current token. */
  public void read(JsonParser json, JsonToken token) throws IOException {
    if (token == JsonToken.VALUE_NULL) {
      into.addNull();
    } else if (kind == ColumnType.Kind.TEXT && token.isScalarValue()) {
      text(json, token);
    } else if (kind == ColumnType.Kind.STRUCT && token == JsonToken.START_OBJECT) {
      object(json);
    } else if (kind == ColumnType.Kind.LIST && token == JsonToken.START_ARRAY) {
      items(json);
    } else if (depth == 1 && kind == ColumnType.Kind.TEXT) {
      into.addText(copy(json));
    } else if (depth == 1 && token == JsonToken.VALUE_STRING) {
      try (JsonParser inner = JSON.createParser(json.getText())) {
        readWhole(inner);
      } catch (JsonParseException wrong) {
        throw fault(json, "is not valid JSON for this item: " + wrong.getOriginalMessage());
      }
    } else {
      throw fault(json, "does not have the structure that the copybook describes");
    }
  }

  /** Reads a text that is one value, or is blank. */
  void readWhole(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    read(json, token == null ? JsonToken.VALUE_NULL : token);
    if (json.nextToken() != null) {
      throw new JsonParseException(json, "there is more text after the JSON value");
    }
  }

  private void text(JsonParser json, JsonToken token) throws IOException {
    if (decimalComma && token == JsonToken.VALUE_NUMBER_FLOAT) {
      // The point of a JSON number must not pass for a thousands separator.
      into.addText(json.getText().replace('.', ','));
    } else if (!into.addText(
        json.getTextCharacters(), json.getTextOffset(), json.getTextLength())) {
      throw fault(json, "holds half of a surrogate pair");
    }
  }

  private void items(JsonParser json) throws IOException {
    try {
      for (JsonToken token = json.nextToken();
          token != JsonToken.END_ARRAY;
          token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          object(json);
        } else if (members.length == 1) {
          plainItem(json, token);
        } else {
          throw new JsonParseException(json, "each item must be an object");
        }
      }
    } finally {
      into.endList();
    }
  }

  private void plainItem(JsonParser json, JsonToken token) throws IOException {
    try {
      members[0].read(json, token);
    } finally {
      into.endStruct();
    }
  }

  private void object(JsonParser json) throws IOException {

    int ended = into.ended();
    try {
      int expected = 0;
      for (int index = next(json, 0); index >= 0; index = next(json, expected)) {
        if (members[index].into.size() > ended) {
          throw new JsonParseException(json, "the key " + json.currentName() + " appears twice");
        } else if (ordered && index < expected) {
          throw new JsonParseException(
              json,
              "to match columns by position, the first row must have every key, and all rows must have their keys in the same order");
        }
        members[index].read(json, json.nextToken());
        expected = index + 1;
      }
    } finally {
      into.endStruct();
    }
  }

  /** The member of the next key, or -1 at the object's end. */
  private int next(JsonParser json, int expected) throws IOException {
    if (expected == keys.length) {
      json.nextToken();
    } else if (json.nextFieldName(keys[expected])) {
      return expected;
    }
    if (json.currentToken() == JsonToken.END_OBJECT) {
      return -1;
    }
    String key = json.currentName();
    Integer index = indexes.get(key);
    if (index == null) {
      index = indexes.get(Converters.fold(key));
      if (index == null) {
        throw new JsonParseException(json, "the key " + key + " does not match a field");
      } else if (indexes.size() < 4 * keys.length) {
        indexes.put(key, index);
        keys[index] = new SerializedString(key);
      }
    }
    return index;
  }

  private static String copy(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      do {
        if (json.currentToken().isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (!copy.getOutputContext().inRoot() && json.nextToken() != null);
    }
    if (!UTF_8.newEncoder().canEncode(text.getBuffer())) {
      throw fault(json, "ends a value that holds half of a surrogate pair");
    }
    return text.toString();
  }

  private static JsonParseException fault(JsonParser json, String reason) throws IOException {
    String key = json.currentName();
    return new JsonParseException(
        json,
        (key == null ? "" : key + ": ") + ConversionErrors.quoted(json.getText()) + " " + reason);
  }
}
