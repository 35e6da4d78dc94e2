// Jinja as dbt runs it. One token of lookahead decides everything, so the parser never has to predict.
// frontend/jinja/syntax/Scanner.cpp makes the tokens. It applies white-space control, joins `{%` with the tag's name,
// matches end tags, and tells keywords from names. The builder gives operators their precedence.
parser grammar Jinja;

tokens {
  TEXT, OUTPUT, CLOSE,
  END_TAG,  // A whole closing tag of any kind.
  IF_TAG, ELIF_TAG, ELSE_TAG, FOR_TAG, BREAK_TAG, CONTINUE_TAG, SET_TAG, DO_TAG, WITH_TAG, FILTER_TAG,
  MACRO_TAG, MATERIALIZATION_TAG, CALL_TAG, CALL_WITH_PARAMETERS_TAG,
  // Whole tags, whose contents do not matter.
  SCOPE_TAG,   // block, autoescape
  HIDDEN_TAG,  // snapshot, docs
  LOAD_TAG,    // include, import, from, extends
  NAME, STRING, INTEGER, FLOAT,
  APPLIED_TEST,  // The name of a test whose argument follows without brackets.
  FOR_IN, FOR_IF, RECURSIVE,
  IF, ELSE, OR, AND, NOT, IS, IN, NOT_IN, EQ, NE, LT, LE, GT, GE,
  PLUS, MINUS, TILDE, STAR, SLASH, SLASHES, PERCENT, POWER,
  LPAREN, RPAREN, LBRACKET, RBRACKET, LBRACE, RBRACE, COMMA, COLON, DOT, PIPE, ASSIGN
}

document: content=body EOF;
body: statement*;

statement
  : TEXT
  | (OUTPUT | DO_TAG) values=expressions CLOSE
  | (BREAK_TAG | CONTINUE_TAG) CLOSE
  | (SCOPE_TAG | HIDDEN_TAG) content=body END_TAG
  | LOAD_TAG
  | ifBlock | forBlock | setStatement | withBlock | filterBlock | macroBlock | callBlock
  ;

ifBlock: IF_TAG branches+=branch (ELIF_TAG branches+=branch)* (ELSE_TAG CLOSE otherwise=body)? END_TAG;
branch: condition=expressions CLOSE content=body;
forBlock
  : FOR_TAG targets FOR_IN expressions (FOR_IF condition=expression)? RECURSIVE? CLOSE content=body
    (ELSE_TAG CLOSE otherwise=body)? END_TAG
  ;
setStatement: SET_TAG targets (ASSIGN expressions CLOSE | (PIPE filter)* CLOSE body END_TAG);
withBlock: WITH_TAG (target ASSIGN expression (COMMA target ASSIGN expression)*)? CLOSE body END_TAG;
filterBlock: FILTER_TAG filter (PIPE filter)* CLOSE body END_TAG;
macroBlock: (MACRO_TAG NAME parameters | MATERIALIZATION_TAG NAME (COMMA argument)*) CLOSE body END_TAG;
callBlock: (CALL_TAG | CALL_WITH_PARAMETERS_TAG parameters) expression CLOSE body END_TAG;

targets: target (COMMA target?)*;
target: name=NAME (DOT member=NAME)? | LPAREN targets RPAREN;
parameters: LPAREN (parameter (COMMA parameter)*)? RPAREN;
parameter: NAME (COLON annotation=expression)? (ASSIGN fallback=expression)?;
filter: NAME arguments?;

expressions: expression (COMMA expression?)*;
expression
  : operand
    ((IF | ELSE | OR | AND | IN | NOT_IN | EQ | NE | LT | LE | GT | GE
      | PLUS | MINUS | TILDE | STAR | SLASH | SLASHES | PERCENT | POWER) operand)*
  ;
operand: NOT* (PLUS | MINUS)* value=primary suffix*;
primary
  : NAME | STRING+ | INTEGER | FLOAT
  | LPAREN items=expressions? RPAREN
  | LBRACKET items=expressions? RBRACKET
  | LBRACE (entry (COMMA entry?)*)? RBRACE
  ;
entry: key=expression COLON value=expression;
suffix
  : DOT name=(NAME | INTEGER)
  | LBRACKET lower=expressions? (colon=COLON upper=expression? (COLON step=expression?)?)? RBRACKET
  | call=arguments
  | PIPE name=NAME
  | IS negation=NOT? (name=NAME | name=APPLIED_TEST value=primary)
  ;
arguments: LPAREN (argument (COMMA argument?)*)? RPAREN;
argument: spread=(STAR | POWER)? first=expression (ASSIGN second=expression)?;
