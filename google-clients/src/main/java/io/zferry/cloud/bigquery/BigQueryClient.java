package io.zferry.cloud.bigquery;

import static io.zferry.error.OptionRef.option;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.BigqueryRequest;
import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** BigQuery's REST API, with retries and readable errors. */
public final class BigQueryClient {
  static final int NOT_FOUND = 404;
  static final int DUPLICATE = 409;
  static final int CHANGED_MEANWHILE = 412;

  /** Builds one request. */
  interface Call<T> {
    BigqueryRequest<T> on(Bigquery api) throws IOException;
  }

  private final GoogleAccess access;
  private final Bigquery api;
  private final String project;
  private final @Nullable String dataset;
  private final @Nullable String location;

  /**
   * @param project runs and pays for the jobs, and holds the tables that name no project
   * @param dataset holds the tables that name no dataset
   * @param location where the datasets must be, or null to follow each dataset
   */
  public BigQueryClient(
      GoogleAccess access, String project, @Nullable String dataset, @Nullable String location) {
    this.access = access;
    this.project = project;
    this.dataset = dataset;
    this.location = location;
    api =
        new Bigquery.Builder(access.transport(), access.jsonFactory(), access.initializer())
            .setRootUrl(access.rootUrl(Bigquery.DEFAULT_ROOT_URL))
            .setApplicationName("zferry")
            .build();
  }

  public TableName name(String table) {
    return TableName.parse(table, project, dataset);
  }

  String project() {
    return project;
  }

  @Nullable DatasetReference defaultDataset() {
    if (dataset == null) {
      return null;
    }
    TableName any = name("any");
    return new DatasetReference().setProjectId(any.project()).setDatasetId(any.dataset());
  }

  /** Runs jobs where they were asked to run, or else where BigQuery finds their tables. */
  Jobs jobs() {
    return new Jobs(this, location);
  }

  /** Runs jobs where a table's dataset is. */
  Jobs jobsNear(TableName table) {
    String actual = dataset(table).getLocation();
    if (location != null && !location.equalsIgnoreCase(actual)) {
      throw ZferryException.setup(
          "Dataset %s.%s is in %s, which does not match %s.",
          table.project(), table.dataset(), actual, option("location", location));
    }
    return new Jobs(this, actual);
  }

  /** The dataset that holds a table. */
  Dataset dataset(TableName table) {
    return attempt(api -> api.datasets().get(table.project(), table.dataset()), NOT_FOUND)
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "BigQuery has no dataset %1$s.%2$s. Create it with: bq mk --dataset %1$s:%2$s",
                    table.project(), table.dataset()));
  }

  Optional<Table> find(TableName name) {
    return attempt(
        api -> api.tables().get(name.project(), name.dataset(), name.table()), NOT_FOUND);
  }

  Table get(TableName name) {
    return call(api -> api.tables().get(name.project(), name.dataset(), name.table()));
  }

  /** Says whether the table was created, which it is not if its name is taken. */
  boolean create(TableName name, Table table) {
    table.setTableReference(name.reference());
    if (name.isScratch()) {
      // The step that asked for it may have no access to BigQuery, and so cannot delete it.
      table.setExpirationTime(Instant.now().plus(Duration.ofHours(1)).toEpochMilli());
    }
    return attempt(api -> api.tables().insert(name.project(), name.dataset(), table), DUPLICATE)
        .isPresent();
  }

  void createIfMissing(TableName name, Table table, List<TableFieldSchema> fields) {
    create(name, BigQuerySchemas.having(table, fields));
  }

  /** A missing table is not an error. */
  void delete(TableName name) {
    attempt(api -> api.tables().delete(name.project(), name.dataset(), name.table()), NOT_FOUND);
  }

  <T> T call(Call<T> call) {
    return attempt(call, 0).orElseThrow();
  }

  /** Makes a call, which gives nothing if it is answered with the expected status. */
  <T> Optional<T> attempt(Call<T> call, int expectedStatus) {
    return Retries.call(
        access,
        "Calling BigQuery at " + api.getRootUrl(),
        () -> {
          try {
            return Optional.ofNullable(call.on(api).execute());
          } catch (GoogleJsonResponseException refused) {
            if (refused.getStatusCode() == expectedStatus) {
              return Optional.empty();
            }
            if (ServiceFailure.isTransient(refused)) {
              throw refused;
            }
            throw refusal(refused);
          }
        });
  }

  /** Prints a line and sleeps, before a job that BigQuery broke off is submitted again. */
  void pauseBeforeRetry(Backoff pause, ZferryException failure) {
    access.logRetry(failure.getMessage() + " Retrying with a new job.");
    pause.sleep();
  }

  Backoff pause() {
    return new Backoff(access);
  }

  private static String reason(GoogleJsonResponseException failure) {
    GoogleJsonError details = failure.getDetails();
    return details == null || details.getErrors() == null || details.getErrors().isEmpty()
        ? ""
        : String.valueOf(details.getErrors().get(0).getReason());
  }

  private static ZferryException refusal(GoogleJsonResponseException failure) {
    int status = failure.getStatusCode();
    boolean passing = Jobs.mayPass(reason(failure));
    String text =
        failure.getDetails() == null ? "HTTP status " + status : failure.getDetails().getMessage();
    return new ZferryException(
        passing ? Kind.SERVICE : Kind.SETUP, "BigQuery answered: " + text, failure);
  }
}
