/** The API's shapes by their names in the OpenAPI schema, for JSDoc: `Schemas["Game"]`. */
type Schemas = import("./build/api").components["schemas"];
