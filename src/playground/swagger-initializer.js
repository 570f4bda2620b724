// Starts Swagger UI, with the main operations first, each request's body in view, and drawings shown as pictures.

/** @type {any} Swagger UI's own scripts set it. */
const bundle = Reflect.get(window, "SwaggerUIBundle");

/**
 * @param {unknown} ResponseBody
 * @param {{ React: any }} system
 * @returns {(props: { content: unknown, contentType?: string }) => unknown}
 */
const withPicture =
  (ResponseBody, { React }) =>
  (props) => {
    const source = React.createElement(ResponseBody, props);
    if (!props.contentType?.startsWith("image/svg+xml") || typeof props.content !== "string") return source;
    // As an image, a drawing can run no script.
    const src = `data:image/svg+xml,${encodeURIComponent(props.content)}`;
    const picture = React.createElement("img", { src, alt: "The drawing", style: { maxWidth: "100%" } });
    return React.createElement("div", null, picture, source);
  };

const FIRST_TAG = { name: "start", description: "The main operations: a maze, a dungeon, and a lander in a session." };
const FIRST_OPERATIONS = ["maze_reachable", "roguelike_gold", "create_session", "lander_step"];

/** @type {Map<string, unknown>} By the text of each example that has a grid, the one for a stored map. */
const examplesForStoredMaps = new Map();

/**
 * The spec itself keeps its tags, since generated clients are named after them.
 * @param {string} text
 * @returns {string}
 */
function arranged(text) {
  const spec = JSON.parse(text);
  spec.tags.unshift(FIRST_TAG);
  for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
    if (FIRST_OPERATIONS.includes(operation.operationId)) operation.tags = [FIRST_TAG.name];
    const [opening, ...rest] = operation.description.split("\n\n");
    if (rest.length) operation.description = [opening, "<details><summary>More</summary>", ...rest, "</details>"].join("\n\n");

    const json = operation.requestBody?.content["application/json"];
    if (json?.examples) examplesForStoredMaps.set(JSON.stringify(json.examples.grid.value, null, 2), json.examples.stored_map.value);
    const fields = spec.components.schemas[json?.schema.$ref.split("/").pop()]?.properties ?? {};
    for (const parameter of operation.parameters ?? []) {
      parameter["x-also-in-body"] = parameter.name in fields && parameter.name !== "map_id";
    }
  }
  return JSON.stringify(spec);
}

/**
 * Folds away the query parameters that the JSON body can hold too. They are for a body that is a bare file.
 * @param {unknown} Parameters
 * @param {{ React: any }} system
 * @returns {(props: { parameters: any }) => unknown}
 */
const withBodyInView =
  (Parameters, { React }) =>
  (props) => {
    const [showsAll, setShowsAll] = React.useState(false);
    const main = props.parameters.filter((/** @type {Map<string, unknown>} */ parameter) => !parameter.get("x-also-in-body"));
    const folded = showsAll ? 0 : props.parameters.size - main.size;
    const label = `Show ${folded} query ${folded === 1 ? "parameter" : "parameters"} that the body can also hold`;
    const button = React.createElement("button", { className: "btn more-parameters", onClick: () => setShowsAll(true) }, label);
    return React.createElement("div", null, React.createElement(Parameters, folded ? { ...props, parameters: main } : props), folded ? button : null);
  };

/**
 * Someone who fills in `map_id` does not mean the example's grid as well.
 * @param {{ url: string, body?: string }} request
 * @returns {{ url: string, body?: string }}
 */
function withoutExampleGrid(request) {
  const replacement = examplesForStoredMaps.get(request.body ?? "");
  if (replacement && new URL(request.url, location.href).searchParams.has("map_id")) request.body = JSON.stringify(replacement, null, 2);
  return request;
}

const plugin = () => ({
  wrapComponents: { responseBody: withPicture, parameters: withBodyInView },
  statePlugins: {
    spec: { wrapActions: { updateSpec: (/** @type {(text: string) => unknown} */ update) => (/** @type {string} */ text) => update(text && arranged(text)) } },
  },
});

// Without it, a phone lays the page out for a desktop and shrinks it.
document.head.append(Object.assign(document.createElement("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" }));

const ui = bundle({
  "dom_id": "#swagger-ui",
  "url": new URL("../openapi.json", location.href).pathname,
  "deepLinking": true,
  // Otherwise it would send the spec's address to a third party.
  "validatorUrl": "none",
  "requestInterceptor": withoutExampleGrid,
  "plugins": [plugin],
});
Reflect.set(window, "ui", ui);
