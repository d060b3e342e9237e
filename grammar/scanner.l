/* Turns a whole file into tokens, once. Loops and macros replay the tokens, not the text. */

%top{
#include "lang/lexer.h"
#include "parser.h"
}

%option reentrant full 8bit batch never-interactive
%option noyywrap noinput nounput nodefault warn
%option prefix="scanner_" extra-type="Lexer *"

%x COMMENT

SPACE   [ \t\r\n\f\v\x1A]
NUMBER  ([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?
TERM    {SPACE}*[-+]?{NUMBER}{SPACE}*

%{
#define SPAN yyextra, yytext, (size_t)yyleng
%}

%%
    int comment_depth = 0;
    const char *comment_start = NULL;

{SPACE}+                { }
"//"[^\r\n]*            { }
"/*"                    { comment_start = yytext; comment_depth = 1; BEGIN(COMMENT); }

<COMMENT>{
"/*"                    { comment_depth++; }
"*/"                    { if (--comment_depth == 0) BEGIN(INITIAL); }
[^*/]+|[*/]             { }
<<EOF>>                 { yyextra->open_comment = comment_start; yyterminate(); }
}

    /* Meshes are millions of these. One token in place of seven saves most of their cost. */
"<"{TERM},{TERM},{TERM}">" { lexer_vector(SPAN); }

{NUMBER}                { lexer_number(SPAN); }
[A-Za-z_][A-Za-z0-9_]*  { lexer_word(SPAN); }
\"([^"\\]|\\(.|\n))*\"  { lexer_string(SPAN); }

"#"                     { lexer_add(SPAN, TOKEN_HASH); }
"{"                     { lexer_add(SPAN, TOKEN_OPEN_BRACE); }
"}"                     { lexer_add(SPAN, TOKEN_CLOSE_BRACE); }
"("                     { lexer_add(SPAN, TOKEN_OPEN_PAREN); }
")"                     { lexer_add(SPAN, TOKEN_CLOSE_PAREN); }
"["                     { lexer_add(SPAN, TOKEN_OPEN_BRACKET); }
"]"                     { lexer_add(SPAN, TOKEN_CLOSE_BRACKET); }
","                     { lexer_add(SPAN, TOKEN_COMMA); }
";"                     { lexer_add(SPAN, TOKEN_SEMICOLON); }
"."                     { lexer_add(SPAN, TOKEN_DOT); }
"+"                     { lexer_add(SPAN, TOKEN_PLUS); }
"-"                     { lexer_add(SPAN, TOKEN_MINUS); }
"*"                     { lexer_add(SPAN, TOKEN_STAR); }
"/"                     { lexer_add(SPAN, TOKEN_SLASH); }
"<"                     { lexer_add(SPAN, TOKEN_LESS); }
"<="                    { lexer_add(SPAN, TOKEN_LESS_OR_EQUAL); }
"="                     { lexer_add(SPAN, TOKEN_EQUAL); }
"!="                    { lexer_add(SPAN, TOKEN_NOT_EQUAL); }
">="                    { lexer_add(SPAN, TOKEN_GREATER_OR_EQUAL); }
">"                     { lexer_add(SPAN, TOKEN_GREATER); }
"!"                     { lexer_add(SPAN, TOKEN_NOT); }
"&"                     { lexer_add(SPAN, TOKEN_AND); }
"|"                     { lexer_add(SPAN, TOKEN_OR); }
"?"                     { lexer_add(SPAN, TOKEN_QUESTION); }
":"                     { lexer_add(SPAN, TOKEN_COLON); }

    /* Not yet an error: it may lie in text that a conditional skips. */
[\xC2-\xF4][\x80-\xBF]+|. { lexer_add(SPAN, TOKEN_STRAY); }

%%

void lexer_scan(Lexer *lexer, char *text, size_t size) {
    yyscan_t scanner;
    if (yylex_init_extra(lexer, &scanner) != 0)
        yy_fatal_error("out of memory", NULL);
    yy_scan_buffer(text, size + FILE_PADDING, scanner); /* flex needs two zero bytes at the end */
    yylex(scanner);
    yylex_destroy(scanner);
}
