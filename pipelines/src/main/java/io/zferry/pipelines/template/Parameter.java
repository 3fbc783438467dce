package io.zferry.pipelines.template;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import io.zferry.options.ReadOption;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;

/**
 * A template's parameter.
 *
 * @param regexes what its value must match
 */
public record Parameter(String name, String helpText, List<String> regexes) {
  static final String SEPARATOR = ";";
  private static final String FLAG = "^(true|false)$";

  /** A template's own parameters by name, and then the reading options if it takes them. */
  public static List<Parameter> all(Class<? extends TemplateOptions> template) {
    Stream<Parameter> reading =
        ReadingOptions.class.isAssignableFrom(template)
            ? ReadOption.all().stream()
                .filter(
                    option ->
                        option.scope() == ReadOption.Scope.RECORDS
                            || TableOptions.class.isAssignableFrom(template))
                .map(Parameter::of)
            : Stream.of();
    return Stream.concat(own(template).stream(), reading).toList();
  }

  static List<Parameter> own(Class<? extends TemplateOptions> template) {
    return Stream.of(template.getMethods())
        .filter(method -> TemplateOptions.class.isAssignableFrom(method.getDeclaringClass()))
        .filter(method -> method.isAnnotationPresent(Description.class))
        .filter(method -> !method.isAnnotationPresent(Hidden.class))
        .map(Parameter::of)
        .sorted(Comparator.comparing(Parameter::name))
        .toList();
  }

  /** The name by which Beam knows it. */
  String property() {
    return CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name);
  }

  private static Parameter of(Method getter) {
    String name = getter.getName().replaceFirst("^(get|is)", "");
    ParameterRegex form = getter.getAnnotation(ParameterRegex.class);
    return new Parameter(
        CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, name),
        requireNonNull(getter.getAnnotation(Description.class)).value(),
        form != null
            ? List.of(form.value())
            : getter.getReturnType() == boolean.class ? List.of(FLAG) : List.of());
  }

  private static Parameter of(ReadOption<?> option) {
    String name = option.name().replace('-', '_');
    String help = option.label() + ": " + option.help();
    return switch (option.arity()) {
      case FLAG -> new Parameter(name, option.help(), List.of(FLAG));
      case SINGLE -> new Parameter(name, help, List.of());
      case REPEATED -> new Parameter(name, help + " Put ; between several.", List.of());
    };
  }
}
