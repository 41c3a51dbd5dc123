read go; echo $1; read end
