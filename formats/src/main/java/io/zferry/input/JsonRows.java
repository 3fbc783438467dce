package io.zferry.input;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.Flattener;
import io.zferry.batch.StructColumn;
import io.zferry.convert.Converters;
import io.zferry.convert.JsonReader;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JSON objects, one after another or in one array. Writers leave out the keys of NULLs, so the file
 * is first read for its keys, until all that the layout has are seen.
 */
final class JsonRows implements RowSource {
  private static final int BATCH_ROWS = 1024;
  private static final int BATCH_CHARACTERS = 1 << 22;

  private final RowFile file;
  private final CodePage page;
  private final ColumnBuilder batch;
  private final JsonReader rows;
  private final JsonParser json;

  JsonRows(RowFile file, CodePage page, TableSchema wanted, WriteOptions options)
      throws IOException {
    this.file = file;
    this.page = page;
    Map<String, ColumnType> shapes = new HashMap<>();
    wanted.columns().forEach(column -> shapes.put(Converters.fold(column.name()), column.type()));
    List<ColumnSpec> columns = new ArrayList<>();
    for (String key : keys(new HashSet<>(shapes.keySet()), Flattener.width(wanted.columns()))) {
      ColumnType shape = options.byPosition() ? null : shapes.get(Converters.fold(key));
      columns.add(
          new ColumnSpec(key, shape == null ? ColumnType.TEXT : JsonReader.asText(shape), ""));
    }
    batch = new ColumnBuilder(ColumnType.struct(columns));
    rows = JsonReader.ofRows(batch, options);
    json = parser();
  }

  private Set<String> keys(Set<String> missing, double flatColumns) throws IOException {
    Set<String> keys = new LinkedHashSet<>();
    try (JsonParser scan = parser()) {
      while ((flatColumns == 0 || !missing.isEmpty() && keys.size() < flatColumns)
          && nextObject(scan)) {
        for (String key = scan.nextFieldName(); key != null; key = scan.nextFieldName()) {
          if (keys.add(key)) {
            missing.remove(Converters.fold(key));
          }
          if (keys.size() > Limits.COLUMNS) {
            throw new JsonParseException(scan, "there are more than " + Limits.COLUMNS + " keys");
          }
          scan.nextToken();
          scan.skipChildren();
        }
      }
    } catch (JsonProcessingException wrong) {
      throw fault(wrong);
    } catch (CharacterCodingException wrong) {
      throw TextFiles.notText(file.name(), page);
    }
    return keys;
  }

  private JsonParser parser() throws IOException {
    return JsonReader.JSON.createParser(TextFiles.open(file.text(), page));
  }

  private static boolean nextObject(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    while (token == JsonToken.END_ARRAY
        || token == JsonToken.START_ARRAY && json.getParsingContext().getNestingDepth() == 1) {
      token = json.nextToken();
    }
    if (token != null && token != JsonToken.START_OBJECT) {
      throw new JsonParseException(json, "each row must be an object");
    }
    return token != null;
  }

  @Override
  public TableSchema schema() {
    return new TableSchema(batch.type().fields());
  }

  @Override
  public @Nullable StructColumn next() throws IOException {
    long full = json.currentLocation().getCharOffset() + BATCH_CHARACTERS;
    try {
      while (batch.size() < BATCH_ROWS
          && json.currentLocation().getCharOffset() < full
          && nextObject(json)) {
        rows.read(json, JsonToken.START_OBJECT);
      }
    } catch (JsonProcessingException wrong) {
      throw fault(wrong);
    } catch (CharacterCodingException wrong) {
      throw TextFiles.notText(file.name(), page);
    }
    return batch.size() == 0 ? null : (StructColumn) batch.build();
  }

  private ZferryException fault(JsonProcessingException wrong) {
    String line = wrong.getLocation() == null ? "" : ", line " + wrong.getLocation().getLineNr();
    // Jackson's advice on its own settings is of no use to those who cannot reach them.
    String reason =
        wrong.getOriginalMessage().replaceFirst(": enable `.*| \\(not recognized as .*", "");
    return ZferryException.data(file.name() + line + ": " + reason);
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
