// What a definition is in each grammar. Their node types do not clash, so one table serves all.
import type { Node } from '@vscode/tree-sitter-wasm';

const types = (list: string): Set<string> => new Set(list.split(/\s+/));

const FUNCTIONS =
  types(`function_declaration generator_function_declaration function_signature method_definition
  method_signature abstract_method_signature function_definition method_declaration constructor_declaration
  compact_constructor_declaration function_item function_signature_item macro_definition
  arrow_function function_expression generator_function func_literal`);

/** Their members are definitions too. */
const CONTAINERS =
  types(`class class_declaration abstract_class_declaration interface_declaration enum_declaration
  internal_module module class_definition record_declaration annotation_type_declaration
  type_spec struct_item enum_item union_item trait_item impl_item mod_item`);

/** A name for a value, which may be a function or a class. */
const BINDINGS = types(`variable_declarator public_field_definition field_definition pair assignment
  assignment_expression const_spec var_spec const_item static_item type_alias_declaration type_alias type_item`);

/** With one definition inside, these are part of it. */
export const WRAPPERS = types(`export_statement ambient_declaration lexical_declaration variable_declaration
  expression_statement decorated_definition type_declaration const_declaration var_declaration field_declaration
  constant_declaration`);

/** These hold definitions without being part of them. */
export const GROUPS = types(`if_statement elif_clause else_clause try_statement except_clause block
  var_spec_list enum_body_declarations foreign_mod_item declaration_list`);

/** These belong to the definition below them. */
export const PREFIXES = types('comment line_comment block_comment decorator attribute_item');

export interface Defined {
  name: string;
  /** A constant, a field or an alias, as opposed to a function or a class. */
  isValue: boolean;
  /** The node that holds its members. */
  body?: Node | null;
}

export function definedBy(node: Node): Defined | undefined {
  const isBinding = BINDINGS.has(node.type);
  if (!isBinding && !FUNCTIONS.has(node.type) && !CONTAINERS.has(node.type)) return undefined;
  const value = isBinding ? (node.childForFieldName('value') ?? node.childForFieldName('right')) : node;
  const type = value?.type ?? '';
  const isValue = !FUNCTIONS.has(type) && !CONTAINERS.has(type);
  const name = nameOf(node);
  // An import, a setting of another's field, or a mere entry of a table.
  const definesNothing =
    (isValue && (node.type === 'pair' || name?.includes('.'))) ||
    (type === 'call_expression' && value?.firstChild?.text === 'require') ||
    (type === 'mod_item' && node.childForFieldName('body') === null);
  if (name === undefined || definesNothing) return undefined;
  const body = type === 'object' ? value : CONTAINERS.has(type) ? value?.childForFieldName('body') : null;
  return { name, isValue, body };
}

function nameOf(node: Node): string | undefined {
  if (node.type === 'impl_item') return typeNameIn(node.childForFieldName('type'));
  const named = ['name', 'property', 'key', 'left']
    .map((field) => node.childForFieldName(field))
    .find(Boolean);
  const own = named?.text.replace(/^(?:module\.)?exports\.|\bprototype\./, '');
  if (own === undefined) return node.parent?.type === 'export_statement' ? 'default' : undefined;
  const receiver = typeNameIn(node.childForFieldName('receiver'));
  return receiver === undefined ? own : `${receiver}.${own}`;
}

/** `Cache` in `(c *Cache[K])` or `store::Cache<K>`. */
function typeNameIn(node: Node | null): string | undefined {
  return node?.descendantsOfType(['type_identifier', 'primitive_type'])[0]?.text;
}
