__thread int variable = 4;
int numbers[10] = {1};
int function(void) { return variable; }
