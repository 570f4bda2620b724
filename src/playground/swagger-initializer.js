// Starts Swagger UI, and has it show a drawing as a picture above its source.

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

const ui = bundle({
  "dom_id": "#swagger-ui",
  "url": new URL("../openapi.json", location.href).pathname,
  "deepLinking": true,
  // Otherwise it would send the spec's address to a third party.
  "validatorUrl": "none",
  "plugins": [() => ({ wrapComponents: { responseBody: withPicture } })],
});
Reflect.set(window, "ui", ui);
