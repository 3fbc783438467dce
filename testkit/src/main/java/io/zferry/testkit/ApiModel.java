package io.zferry.testkit;

import com.google.api.client.json.GenericJson;
import com.google.api.client.util.ClassInfo;
import com.google.api.client.util.FieldInfo;
import com.google.api.client.util.Types;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/**
 * Checks a call against the classes that Google generates from an API's discovery document. It
 * refuses a query parameter or a field that they lack, and a value of the wrong type.
 */
public final class ApiModel {
  /** Every Google API takes these, but its request classes do not all list them. */
  private static final Set<String> STANDARD = Set.of("alt", "prettyPrint", "uploadType");

  private ApiModel() {}

  /** Checks the query against a request class, such as {@code Bigquery.Jobs.Get}. */
  public static void checkQuery(Request request, Class<?> method) {
    checkQuery(request.parameters(), method);
  }

  /** The same, for a call inside a batch. */
  public static void checkQuery(Map<String, String> query, Class<?> method) {
    for (String name : query.keySet()) {
      FieldInfo field = ClassInfo.of(method).getFieldInfo(name);
      if (field == null && !STANDARD.contains(name)) {
        throw ApiError.invalid("Unknown name \"" + name + "\": Cannot bind query parameter.");
      }
      String value = String.valueOf(query.get(name));
      if (field != null && !isSpelledAs(field.getType(), value)) {
        throw ApiError.invalid("Invalid value at '" + name + "': \"" + value + "\"");
      }
    }
  }

  /** Checks JSON against a model class, such as {@code Table}, and returns it. */
  public static JsonObject checkBody(JsonObject body, Class<? extends GenericJson> model) {
    check(body, model, model.getSimpleName());
    return body;
  }

  /** Checks a call's query and its JSON body, and returns the body. */
  public static JsonObject check(
      Request request, Class<?> method, Class<? extends GenericJson> model) {
    checkQuery(request, method);
    return checkBody(request.json(), model);
  }

  private static void check(JsonElement value, Type type, String path) {
    Class<?> raw =
        type instanceof ParameterizedType generic ? Types.getRawClass(generic) : (Class<?>) type;
    if (value.isJsonNull() || raw == Object.class) {
      return;
    }
    if (GenericJson.class.isAssignableFrom(raw)) {
      require(value.isJsonObject(), path);
      for (Map.Entry<String, JsonElement> member : value.getAsJsonObject().entrySet()) {
        FieldInfo field = ClassInfo.of(raw).getFieldInfo(member.getKey());
        if (field == null) {
          throw ApiError.invalid(
              "Invalid JSON payload received. Unknown name \"%s\" at '%s': Cannot find field."
                  .formatted(member.getKey(), path));
        }
        check(member.getValue(), field.getGenericType(), path + "." + member.getKey());
      }
    } else if (Map.class.isAssignableFrom(raw)) {
      require(value.isJsonObject(), path);
      Type entry = Types.getMapValueParameter(type);
      value.getAsJsonObject().asMap().forEach((key, item) -> check(item, entry, path + "." + key));
    } else if (Collection.class.isAssignableFrom(raw)) {
      require(value.isJsonArray(), path);
      value.getAsJsonArray().forEach(item -> check(item, Types.getIterableParameter(type), path));
    } else {
      require(value.isJsonPrimitive() && isSpelledAs(raw, value.getAsString()), path);
      // A number may be given as text, which is how 64-bit integers travel.
      require(
          Number.class.isAssignableFrom(raw)
              || (raw == Boolean.class
                  ? value.getAsJsonPrimitive().isBoolean()
                  : value.getAsJsonPrimitive().isString()),
          path);
    }
  }

  private static boolean isSpelledAs(Class<?> type, String text) {
    if (type == Boolean.class) {
      return text.matches("true|false");
    } else if (type == Double.class || type == Float.class) {
      return text.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    }
    return !Number.class.isAssignableFrom(type) || text.matches("-?\\d+");
  }

  private static void require(boolean valid, String path) {
    if (!valid) {
      throw ApiError.invalid("Invalid JSON payload received. Invalid value at '" + path + "'.");
    }
  }
}
