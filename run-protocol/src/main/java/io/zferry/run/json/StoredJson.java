package io.zferry.run.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of manifests, stats files and other records: UTF-8 JSON with one version. A
 * reader ignores members that it does not know, so a new optional member needs no new version.
 */
public final class StoredJson {
  private static final JsonPrimitive VERSION = new JsonPrimitive(1);
  private static final Gson GSON =
      new GsonBuilder()
          .setPrettyPrinting()
          .disableHtmlEscaping()
          .registerTypeAdapter(
              Kind.class, (JsonSerializer<Kind>) (kind, type, context) -> stored(kind))
          // Totals are strings, because most JSON readers round numbers.
          .registerTypeAdapter(
              BigDecimal.class,
              (JsonSerializer<BigDecimal>)
                  (total, type, context) -> new JsonPrimitive(total.toPlainString()))
          .registerTypeAdapterFactory(new CompleteRecords())
          .create();

  private StoredJson() {}

  /** The first release cannot read INTERNAL. A failure's code restores the kind when it is read. */
  private static JsonPrimitive stored(Kind kind) {
    return new JsonPrimitive((kind == Kind.INTERNAL ? Kind.SETUP : kind).name());
  }

  /** One JSON object with the members of all these records. */
  public static byte[] write(Record... values) {
    JsonObject json = new JsonObject();
    json.add("version", VERSION);
    for (Record value : values) {
      json.asMap().putAll(GSON.toJsonTree(value).getAsJsonObject().asMap());
    }
    return (GSON.toJson(json) + "\n").getBytes(UTF_8);
  }

  /** Reads bytes that another program may have written. Nothing, if they are not such a record. */
  public static <T extends Record> Optional<T> tryRead(Class<T> type, byte[] bytes) {
    try {
      return Optional.of(read(type, "", bytes));
    } catch (ZferryException foreign) {
      return Optional.empty();
    }
  }

  /** Reads the bytes of the object at {@code uri}, which serves the message if they are wrong. */
  public static <T extends Record> T read(Class<T> type, String uri, byte[] bytes) {
    String what = type.getSimpleName().toLowerCase(Locale.ROOT);
    try {
      JsonObject json = GSON.fromJson(new String(bytes, UTF_8), JsonObject.class);
      if (json == null || !json.has("version")) {
        throw new JsonParseException("it has no version");
      }
      if (!VERSION.equals(json.get("version"))) {
        throw new JsonParseException(
            "it has version "
                + json.get("version")
                + ", and this zferry reads version "
                + VERSION
                + ". Use the same release on both sides");
      }
      return GSON.fromJson(json, type);
    } catch (RuntimeException wrong) {
      String reason =
          ZferryException.within(wrong).map(Throwable::getMessage).orElse(wrong.getMessage());
      throw new ZferryException(
          ZferryException.Kind.SETUP, uri + " is not a usable " + what + ": " + reason, wrong);
    }
  }

  /** Gson would give an absent member null or 0. Only one marked {@code Nullable} may be absent. */
  private static final class CompleteRecords implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      if (!type.getRawType().isRecord()) {
        return null;
      }
      TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
      return new TypeAdapter<>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          plain.write(out, value);
        }

        @Override
        public T read(JsonReader in) throws IOException {
          JsonElement json = gson.getAdapter(JsonElement.class).read(in);
          if (json.isJsonObject()) {
            requireMembers(type.getRawType(), json.getAsJsonObject());
          }
          return plain.fromJsonTree(json);
        }
      };
    }

    private static void requireMembers(Class<?> type, JsonObject json) {
      for (RecordComponent member : type.getRecordComponents()) {
        JsonElement value = json.get(member.getName());
        if ((value == null || value.isJsonNull())
            && !member.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          throw new JsonParseException("it has no " + member.getName());
        }
      }
    }
  }
}
