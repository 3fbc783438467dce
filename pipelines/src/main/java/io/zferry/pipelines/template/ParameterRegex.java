package io.zferry.pipelines.template;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The POSIX regular expression with which Dataflow checks a parameter before it starts a job. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ParameterRegex {
  String GCS = "^gs://.+$";
  String TABLE = "^.+[.].+$";

  String value();
}
