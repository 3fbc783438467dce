package io.zferry.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;

/** The JSON Schema of a job file, made from the commands' own options. */
final class JobSchema {
  private JobSchema() {}

  static String of(Map<String, ArgSpec> keys) {
    JsonObject properties = new JsonObject();
    keys.forEach((key, spec) -> properties.add(key, property(spec)));
    JsonObject schema =
        JsonParser.parseString(
                """
                {"$schema": "http://json-schema.org/draft-07/schema#",
                 "title": "zferry job file",
                 "type": "object",
                 "required": ["datasets"],
                 "additionalProperties": false,
                 "properties": {
                   "defaults": {"$ref": "#/definitions/options"},
                   "datasets": {"type": "object", "minProperties": 1,
                                "additionalProperties": {"$ref": "#/definitions/options"}}},
                 "definitions": {"options": {"type": "object", "additionalProperties": false}}}
                """)
            .getAsJsonObject();
    schema.getAsJsonObject("definitions").getAsJsonObject("options").add("properties", properties);
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(schema)
        + "\n";
  }

  /**
   * Any value may be a string, since it may hold a reference. Choices are therefore only examples.
   */
  private static JsonObject property(ArgSpec spec) {
    JsonObject property = new JsonObject();
    property.addProperty("description", String.join(" ", spec.description()));
    JsonArray types = new JsonArray();
    types.add("string");
    types.add(spec.type() == boolean.class ? "boolean" : "number");
    if (spec.isMultiValue()) {
      types.add("array");
      types.add("object");
    }
    property.add("type", types);
    if (spec.paramLabel().matches("[a-z0-9-]+(\\|[a-z0-9-]+)+")) {
      JsonArray choices = new JsonArray();
      Stream.of(spec.paramLabel().split("\\|")).forEach(choices::add);
      property.add("examples", choices);
    }
    return property;
  }
}
