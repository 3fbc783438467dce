package io.zferry.testkit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The APIs that the project has enabled, and the permissions that its callers have. At first all
 * APIs are enabled, and callers have the roles that {@code templates/deploy} grants. Refusals are
 * worded as each of Google's services words them.
 */
public final class Permissions {
  /** Of each role's permissions, those that a stand-in asks for. */
  private static final Map<String, List<String>> ROLES =
      Map.ofEntries(
          Map.entry("roles/bigquery.jobUser", List.of("bigquery.jobs.create")),
          Map.entry(
              "roles/bigquery.readSessionUser", all("bigquery.readsessions", "create getData")),
          Map.entry(
              "roles/bigquery.dataEditor",
              Stream.of(
                      all("bigquery.tables", "create delete get getData getIamPolicy"),
                      all("bigquery.tables", "update updateData"),
                      all("bigquery.datasets", "create get"))
                  .flatMap(List::stream)
                  .toList()),
          Map.entry(
              "roles/bigquery.dataOwner",
              List.of("bigquery.rowAccessPolicies.create", "bigquery.datasets.delete")),
          Map.entry(
              "roles/storage.objectUser", all("storage.objects", "create delete get list update")),
          Map.entry("roles/storage.legacyBucketReader", List.of("storage.buckets.get")),
          Map.entry(
              "zferryLauncher", all("dataflow", "jobs.create jobs.get jobs.list messages.list")),
          Map.entry("roles/iam.serviceAccountUser", List.of("iam.serviceAccounts.actAs")),
          Map.entry("roles/secretmanager.secretAccessor", List.of("secretmanager.versions.access")),
          Map.entry("roles/pubsub.publisher", List.of("pubsub.topics.publish")),
          Map.entry("roles/run.jobsExecutorWithOverrides", all("run.jobs", "run runWithOverrides")),
          Map.entry("roles/run.viewer", List.of("run.executions.get")));

  private static final Set<String> ON_DEMAND =
      Set.of("roles/bigquery.dataOwner", "roles/pubsub.publisher");

  private final Set<String> granted = ConcurrentHashMap.newKeySet();
  private final Set<String> disabled = ConcurrentHashMap.newKeySet();

  public Permissions() {
    deployedRoles().forEach(this::grant);
  }

  /** The roles that callers have at first. */
  public static List<String> deployedRoles() {
    return ROLES.keySet().stream().filter(role -> !ON_DEMAND.contains(role)).toList();
  }

  private static List<String> all(String prefix, String names) {
    return Stream.of(names.split(" ")).map(name -> prefix + "." + name).toList();
  }

  /** Adds a role, such as {@code roles/bigquery.dataOwner}. */
  public Permissions grant(String role) {
    granted.addAll(requireNonNull(ROLES.get(role), role));
    return this;
  }

  /** Takes away all permissions of a role. */
  public Permissions revoke(String role) {
    requireNonNull(ROLES.get(role), role).forEach(granted::remove);
    return this;
  }

  /** Takes away one permission, such as {@code bigquery.tables.create}. */
  public Permissions deny(String permission) {
    granted.remove(permission);
    return this;
  }

  /** Disables an API, such as {@code dataflow.googleapis.com}. */
  public Permissions disable(String api) {
    disabled.add(api);
    return this;
  }

  /** Answers 403 if the API is disabled. */
  public void requireEnabled(String api, String project) {
    if (disabled.contains(api)) {
      throw ApiError.serviceDisabled(api, project);
    }
  }

  /**
   * Answers 403 unless the permission is granted and its API is enabled.
   *
   * @param resource a project, or for BigQuery {@code PROJECT[.DATASET[.TABLE]]}
   */
  public void require(String permission, String resource) {
    String service = permission.substring(0, permission.indexOf('.'));
    boolean storage = service.equals("storage");
    requireEnabled(
        service + ".googleapis.com",
        storage ? "1" : resource.replaceFirst("^projects/", "").split("[./]", 2)[0]);
    if (granted.contains(permission)) {
      return;
    }
    String denied = "Permission '" + permission + "' denied ";
    String message =
        switch (service) {
          case "bigquery" -> bigQueryRefusal(permission, resource);
          case "storage" ->
              "The caller does not have %s access to the Google Cloud Storage %s. %s"
                  .formatted(
                      permission,
                      permission.matches(".*(buckets.*|list)") ? "bucket" : "object",
                      denied + "on resource (or it may not exist).");
          case "dataflow" ->
              (permission.endsWith("create")
                      ? "(7b51): Could not create workflow; user does not have write access to"
                          + (" project: " + resource + " Causes: ")
                      : "")
                  + ("(7b52): " + denied + "on project: '" + resource + "'");
          case "iam" -> "(7b53): Current user cannot act as service account " + resource + ".";
          case "run" -> denied + "on resource '" + resource + "' (or resource may not exist).";
          case "pubsub" -> "User not authorized to perform this action.";
          default -> denied + "for resource '" + resource + "' (or it may not exist).";
        };
    throw new ApiError(403, service.equals("bigquery") ? "accessDenied" : "forbidden", message);
  }

  private static String bigQueryRefusal(String permission, String resource) {
    int parts = resource.split("\\.", -1).length;
    String name = resource.replaceFirst("\\.", ":");
    return parts == 1
        ? "Access Denied: Project %s: User does not have %s permission in project %s."
            .formatted(name, permission, name)
        : (parts == 2
                    ? "Access Denied: Dataset %s: Permission %s denied on dataset %s"
                    : "Access Denied: Table %s: Permission %s denied on table %s")
                .formatted(name, permission, name)
            + " (or it may not exist).";
  }

  /** Cloud Storage's JSON API shows the permission that a call needs in its method and path. */
  void admitToStorage(Request request) {
    String call = request.toString();
    if (!call.matches("\\w+ (/upload|/download)?/storage/v1/b/.+")) {
      return;
    }
    String permission =
        switch (request.method()) {
          case "GET" ->
              call.matches(".*/v1/b/[^/]+")
                  ? "buckets.get"
                  : call.matches(".*/v1/b/[^/]+/o") ? "objects.list" : "objects.get";
          case "DELETE" -> "objects.delete";
          case "PATCH" -> "objects.update";
          default -> "objects.create";
        };
    require("storage." + permission, "");
  }
}
