package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.QueryParameterType;
import com.google.api.services.bigquery.model.QueryParameterValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that travel beside a query, and so never become its SQL. */
public final class QueryParameters {
  private QueryParameters() {}

  /** One with no name goes by its position. */
  public static QueryParameter of(@Nullable String name, String type, String value) {
    return new QueryParameter()
        .setName(name)
        .setParameterType(new QueryParameterType().setType(type))
        .setParameterValue(new QueryParameterValue().setValue(value));
  }

  public static JobConfiguration addTo(JobConfiguration work, List<QueryParameter> parameters) {
    if (!parameters.isEmpty()) {
      work.getQuery()
          .setParameterMode(parameters.get(0).getName() == null ? "POSITIONAL" : "NAMED")
          .setQueryParameters(parameters);
    }
    return work;
  }
}
