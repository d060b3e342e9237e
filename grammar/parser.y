/* The scene grammar. It never sees a directive or a macro: the expander runs those, and pushes the
   tokens that result. The actions build no tree. They drive a stack machine, in postfix order, and
   the semantic value of an expression is just its first token. */

%require "3.6"
%expect 0
%define api.pure full
%define api.push-pull push
%define api.prefix {parser_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type union
%define parse.error custom
%parse-param {Interpreter *in}

%code requires {
#include "lang/token.h"
typedef struct Interpreter Interpreter;
}

%code {
#include "lang/draft.h"
#include "lang/expander.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/statement.h"

#define YYMAXDEPTH 20000
#define EMIT(code, token, ...) machine_emit(in, (Op){code, .where = (token)->where, __VA_ARGS__})
#define BINARY(token, name) EMIT(OP_BINARY, token, .operation = OPERATOR_##name)
#define STEP(name) draft_operator(in, OPERATOR_##name)

/* With custom syntax errors, bison calls this only when its stack is full. */
static void yyerror(Interpreter *in, const char *message) {
    (void)message;
    report_error(in, in->phrase->token->where, "brackets are nested too deeply");
}
}

/* The first token says which kind of phrase follows. */
%token START_SCENE START_VALUE START_CONDITION START_SUBSCRIPT START_ARGUMENTS START_BLOCK
%token END_OF_VALUE "the end of the value"
%token END 0 "the end of the file"

%token <const Token *>
    NUMBER "a number"  VECTOR "a vector"  STRING "a string"  NAME "a name"
    KEYWORD "a keyword"  MATH "a float function"  BUILTIN "a built-in function"
    CONSTANT "a constant"  COLOR "a colour"  CHANNEL "a colour component"
    SERIES "a sum"  TUPLE "a keyword with arguments"
    ALL "'all'"  ARRAY "'array'"  DEFINED "'defined'"  FUNCTION "'function'"
    OPEN_BRACE "'{'"  CLOSE_BRACE "'}'"  OPEN_PAREN "'('"  CLOSE_PAREN "')'"
    OPEN_BRACKET "'['"  CLOSE_BRACKET "']'"  COMMA "','"  SEMICOLON "';'"  DOT "'.'"
    PLUS "'+'"  MINUS "'-'"  STAR "'*'"  SLASH "'/'"  NOT "'!'"  AND "'&'"  OR "'|'"
    LESS "'<'"  LESS_OR_EQUAL "'<='"  EQUAL "'='"  NOT_EQUAL "'!='"
    GREATER_OR_EQUAL "'>='"  GREATER "'>'"  QUESTION "'?'"  COLON "':'"

/* What a name holds decides the syntax after it, so the expander delivers these in place of
   a '[' after an array, a '(' after a function or a spline, and a function's own variable. */
%token <const Token *> SUBSCRIPT "a subscript"  CALL "arguments"  VARIABLE "a variable"

/* These never reach the parser. */
%token HASH DIRECTIVE STRAY

%type <const Token *> expression condition place member block opening items values variable
%type <const Token *> function_keyword array_keyword
%type <uint32_t> expressions conditions formulas

/* Commas are optional and expressions are greedy: `1 -2` is one item, not two. */
%precedence ITEM
%right QUESTION COLON
%left OR AND
%left LESS LESS_OR_EQUAL EQUAL NOT_EQUAL GREATER_OR_EQUAL GREATER
%left PLUS MINUS
%left STAR SLASH
%precedence UNARY
%precedence DOT OPEN_PAREN

%%

/* A directive must not read past its own last token, so most phrases accept without look-ahead. */
phrase
    : START_SCENE statements
    | START_VALUE values END_OF_VALUE           { YYACCEPT; }
    | START_CONDITION condition CLOSE_PAREN     { YYACCEPT; }
    | START_SUBSCRIPT condition CLOSE_BRACKET   { YYACCEPT; }
    | START_ARGUMENTS values CLOSE_PAREN        { YYACCEPT; }
    | START_BLOCK items CLOSE_BRACE             { YYACCEPT; }
    ;

statements
    : %empty
    | statements SEMICOLON
    | statements block                  { statement_run(in, in->closed_block); }
    | statements place                  { statement_run(in, in->stack.count - 1); }
    ;

/* Blocks: lists of keywords, values and blocks, which the readers in src/lang/blocks make sense of.
   A list's semantic value is its last item, if the next may still add to it: `Red filter 0.5`. */

block
    : opening items CLOSE_BRACE         { EMIT(OP_CLOSE, $3, .count = 0); }
    ;

opening
    : KEYWORD OPEN_BRACE                { EMIT(OP_OPEN, $1, .keyword = $1->keyword); }
    ;

items
    : %empty                            { $$ = NULL; }
    | items separator                   { $$ = NULL; }
    | items expression %prec ITEM       { machine_join(in, $1, $$ = $2); }
    | items item                        { $$ = NULL; }
    ;

separator: COMMA | SEMICOLON | COLON ;

item
    : keyword
    | block
    | tuple
    | OPEN_BRACKET                      { EMIT(OP_OPEN, $1, .keyword = KW_ENTRY); }
      items CLOSE_BRACKET               { EMIT(OP_CLOSE, $4, .count = 0); }
    | CHANNEL ALL                       { EMIT(OP_KEYWORD, $1, .keyword = $1->keyword); }
    | function_keyword expressions function_body
    ;

/* julia_fractal uses the names of functions as keywords, and terrain uses `seed`. */
keyword
    : KEYWORD %prec ITEM                { EMIT(OP_KEYWORD, $1, .keyword = $1->keyword); }
    | MATH %prec ITEM                   { EMIT(OP_KEYWORD, $1, .keyword = $1->keyword); }
    | BUILTIN %prec ITEM                { EMIT(OP_KEYWORD, $1, .keyword = $1->keyword); }
    | TUPLE %prec ITEM                  { EMIT(OP_KEYWORD, $1, .keyword = $1->keyword); }
    ;

tuple
    : TUPLE OPEN_PAREN                  { EMIT(OP_OPEN, $1, .keyword = $1->keyword); }
      expressions CLOSE_PAREN           { EMIT(OP_CLOSE, $5, .count = 0); }
    ;

/* Values: what can be declared, passed to a macro or put in an array. Here blocks are built. */

values
    : %empty                            { $$ = NULL; }
    | values COMMA                      { $$ = NULL; }
    | values expression %prec ITEM      { machine_join(in, $1, $$ = $2); }
    | values block                      { EMIT(OP_BUILD, $2, .count = 0); machine_join(in, $1, $$ = $2); }
    | values array                      { $$ = NULL; }
    | values function                   { $$ = NULL; }
    | values KEYWORD %prec ITEM         { EMIT(OP_KEYWORD, $2, .keyword = $2->keyword); $$ = NULL; }
    ;

array
    : array_keyword sizes initializer   { EMIT(OP_CLOSE, $1, .count = 0); EMIT(OP_BUILD, $1, .count = 0); }
    ;

array_keyword: ARRAY                    { EMIT(OP_OPEN, $1, .keyword = KW_array); } ;

sizes
    : OPEN_BRACKET condition CLOSE_BRACKET
    | sizes OPEN_BRACKET condition CLOSE_BRACKET
    ;

initializer: %empty | row ;

row
    : OPEN_BRACE                        { EMIT(OP_OPEN, $1, .keyword = KW_ENTRY); }
      row_contents CLOSE_BRACE          { EMIT(OP_CLOSE, $4, .count = 0); }
    ;

row_contents: values | rows ;
rows: row | rows row | rows COMMA ;

/* Expressions. '<' opens a vector here, and compares only in a condition, which has brackets. */

expression
    : NUMBER                            { EMIT(OP_NUMBER, $1, .number = $1->number); }
    | VECTOR                            { EMIT(OP_LITERAL, $1, .terms = $1->terms); }
    | STRING                            { EMIT(OP_STRING, $1, .string = $1->string); }
    | CONSTANT                          { EMIT(OP_CONSTANT, $1, .keyword = $1->keyword); }
    | DEFINED                           { EMIT(OP_NUMBER, $1, .number = in->phrase->defined); }
    | place
    | place CALL expressions CLOSE_PAREN { EMIT(OP_CALL, $1, .count = $3); }
    | place CALL expressions KEYWORD CLOSE_PAREN
                                        { EMIT(OP_CALL, $1, .count = $3, .keyword = $4->keyword); }
    | MATH OPEN_PAREN conditions CLOSE_PAREN
                                        { EMIT(OP_MATH, $1, .count = $3, .keyword = $1->keyword); }
    | BUILTIN OPEN_PAREN expressions CLOSE_PAREN
                                        { EMIT(OP_BUILTIN, $1, .count = $3, .keyword = $1->keyword); }
    | LESS expressions GREATER          { EMIT(OP_VECTOR, $1, .count = $2); }
    | OPEN_PAREN condition CLOSE_PAREN
    | expression DOT member             { EMIT(OP_MEMBER, $3, .keyword = $3->keyword); }
    | PLUS expression %prec UNARY
    | MINUS expression %prec UNARY      { EMIT(OP_NEGATE, $1, .count = 0); }
    | NOT expression %prec UNARY        { EMIT(OP_NUMBER, $1, .number = 0); BINARY($1, EQUAL); }
    | expression STAR expression        { BINARY($2, MULTIPLY); }
    | expression SLASH expression       { BINARY($2, DIVIDE); }
    | expression PLUS expression        { BINARY($2, ADD); }
    | expression MINUS expression       { BINARY($2, SUBTRACT); }
    | COLOR expression %prec ITEM       { EMIT(OP_COLOR, $1, .keyword = $1->keyword); }
    | CHANNEL expression %prec ITEM     { EMIT(OP_COLOR, $1, .keyword = $1->keyword); }
    ;

place
    : NAME                              { EMIT(expander_by_reference(in, $1) ? OP_REFER : OP_LOAD, $1, .symbol = $1->symbol); }
    | place SUBSCRIPT condition CLOSE_BRACKET
                                        { EMIT(OP_INDEX, $1, .count = expander_by_reference(in, $1)); }
    ;

member: CONSTANT | CHANNEL | KEYWORD ;

expressions
    : %empty                            { $$ = 0; }
    | expressions COMMA
    | expressions expression %prec ITEM { $$ = $1 + 1; }
    ;

condition
    : expression %prec ITEM
    | condition LESS condition              { BINARY($2, LESS); }
    | condition LESS_OR_EQUAL condition     { BINARY($2, LESS_OR_EQUAL); }
    | condition EQUAL condition             { BINARY($2, EQUAL); }
    | condition NOT_EQUAL condition         { BINARY($2, NOT_EQUAL); }
    | condition GREATER_OR_EQUAL condition  { BINARY($2, GREATER_OR_EQUAL); }
    | condition GREATER condition           { BINARY($2, GREATER); }
    | condition AND condition               { BINARY($2, AND); }
    | condition OR condition                { BINARY($2, OR); }
    | condition QUESTION condition COLON condition { EMIT(OP_CHOOSE, $2, .count = 0); }
    ;

conditions
    : %empty                            { $$ = 0; }
    | conditions COMMA
    | conditions condition %prec ITEM   { $$ = $1 + 1; }
    ;

/* Functions: a second language, compiled rather than run. It has only floats, so '<' is never
   ambiguous, and '&' binds tighter than '|'. */

function
    : function_keyword function_body
    | function_keyword OPEN_PAREN parameters CLOSE_PAREN function_body
    ;

function_keyword: FUNCTION              { draft_open(in, $1); } ;

parameters
    : variable                          { draft_parameter(in, $1); }
    | parameters COMMA variable         { draft_parameter(in, $3); }
    ;

variable: NAME | CONSTANT | KEYWORD | VARIABLE ;

function_body
    : body_opening formula CLOSE_BRACE  { draft_close(in); }
    | body_opening block CLOSE_BRACE    { draft_close_special(in); }
    | body_opening tuple CLOSE_BRACE    { draft_close_special(in); }
    ;

body_opening: OPEN_BRACE                { draft_begin(in); } ;

formula
    : conjunction
    | formula OR conjunction            { STEP(OR); }
    ;

conjunction
    : term
    | conjunction AND term              { STEP(AND); }
    ;

term
    : NUMBER                            { draft_number(in, $1->number); }
    | VARIABLE                          { draft_word(in, $1); }
    | CONSTANT                          { draft_word(in, $1); }
    | place                             { draft_value(in); }
    | place DOT member                  { EMIT(OP_MEMBER, $3, .keyword = $3->keyword); draft_value(in); }
    | place CALL formulas CLOSE_PAREN   { draft_call(in, $3, NULL); }
    | place CALL formulas CLOSE_PAREN DOT member { draft_call(in, $3, $6); }
    | place CALL formulas CLOSE_PAREN DOT NAME { draft_call(in, $3, $6); }
    | MATH OPEN_PAREN formulas CLOSE_PAREN { draft_math(in, $1, $3); }
    | SERIES OPEN_PAREN variable COMMA formula COMMA formula COMMA
                                        { draft_loop(in, $3); }
      formula CLOSE_PAREN               { draft_loop_end(in, $1); }
    | OPEN_PAREN formula CLOSE_PAREN
    | PLUS term %prec UNARY
    | MINUS term %prec UNARY            { draft_number(in, -1); STEP(MULTIPLY); }
    | NOT term %prec UNARY              { draft_number(in, 0); STEP(EQUAL); }
    | term STAR term                    { STEP(MULTIPLY); }
    | term SLASH term                   { STEP(DIVIDE); }
    | term PLUS term                    { STEP(ADD); }
    | term MINUS term                   { STEP(SUBTRACT); }
    | term LESS term                    { STEP(LESS); }
    | term LESS_OR_EQUAL term           { STEP(LESS_OR_EQUAL); }
    | term EQUAL term                   { STEP(EQUAL); }
    | term NOT_EQUAL term               { STEP(NOT_EQUAL); }
    | term GREATER_OR_EQUAL term        { STEP(GREATER_OR_EQUAL); }
    | term GREATER term                 { STEP(GREATER); }
    ;

formulas
    : formula                           { $$ = 1; }
    | formulas COMMA formula            { $$ = $1 + 1; }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Interpreter *in) {
    yysymbol_kind_t expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    const char *names[YYNTOKENS];
    for (int i = 0; i < count; i++)
        names[i] = yysymbol_name(expected[i]);
    expander_reject(in, names, (size_t)count);
}
